import { Cholesky } from "../linalg/cholesky.js";
import { dot, type Matrix, row, scaleRows } from "../linalg/matrix.js";
import { isEachAsset, type Portfolio, placeLegs } from "../linalg/portfolios.js";
import { multiplyTransposed, multiplyVector, rowProducts } from "../linalg/products.js";
import {
  addVectors,
  copyVector,
  inverseRoots,
  multiplyEntries,
  newVector,
  subtractVectors,
} from "../linalg/vector.js";
import { holding, type Linalg, type Placed, withLinalg } from "../linalg/workspace.js";
import type { Covariance, FactorForm, Factorisation } from "./covariance.js";
import { FullCovariance } from "./full-covariance.js";

/** Woodbury's identity divides by the own variances. Below this share of the whole, it loses too many digits. */
const LEAST_OWN_SHARE = 1e-5;

/** A covariance in its `FactorForm`. */
export class FactorCovariance implements Covariance {
  readonly size: number;
  readonly variances: Float64Array;
  readonly #loadings: Matrix;
  readonly #own: Float64Array;

  /** Copies the loadings out of the kernels' memory. */
  static from(kernels: Linalg, loadings: Placed, own: Float64Array): FactorCovariance {
    const { at, rows, columns } = loadings;
    const variances = copyVector(own);
    for (let i = 0; i < rows; i++) variances[i] += kernels.run.sumOfSquares(at + 8 * i * columns, columns);
    return new FactorCovariance(kernels.copyOutMatrix(loadings), own, variances);
  }

  private constructor(loadings: Matrix, own: Float64Array, variances: Float64Array) {
    this.size = loadings.rows;
    this.variances = variances;
    this.#loadings = loadings;
    this.#own = own;
  }

  get factorForm(): FactorForm {
    return { loadings: this.#loadings, own: this.#own };
  }

  between(i: number, j: number): number {
    return i === j ? this.variances[i] : dot(row(this.#loadings, i), row(this.#loadings, j));
  }

  times(weights: Float64Array): Float64Array {
    const loadings = this.#loadings;
    const risks = this.batch(() => multiplyVector(loadings, multiplyTransposed(loadings, weights)));
    for (let i = 0; i < risks.length; i++) risks[i] += this.#own[i] * weights[i];
    return risks;
  }

  batch<Result>(work: () => Result): Result {
    return holding(this.#loadings.data, work);
  }

  plus(variances: Float64Array): FactorCovariance {
    return new FactorCovariance(
      this.#loadings,
      addVectors(this.#own, variances),
      addVectors(this.variances, variances),
    );
  }

  scaled(scales: Float64Array): FactorCovariance {
    const squares = multiplyEntries(scales, scales);
    return new FactorCovariance(
      scaleRows(this.#loadings, scales),
      multiplyEntries(this.#own, squares),
      multiplyEntries(this.variances, squares),
    );
  }

  /** The own risk of an asset that is in several portfolios becomes one more factor. */
  project(portfolios: readonly Portfolio[]): Covariance {
    if (isEachAsset(portfolios, this.size)) return this;
    const rows = portfolios.length;
    const factors = this.#loadings.columns;
    const shared = sharedAssets(portfolios, this.size);
    const columns = factors + shared.size;
    if (factorisingCost(rows, factors) <= factorisingCost(columns, rows))
      return this.projectInFull(portfolios);
    return withLinalg((kernels) => {
      const at = kernels.allocate(8 * rows * columns);
      kernels.run.combineRows(
        placeLegs(kernels, portfolios),
        rows,
        kernels.place(this.#loadings.data),
        factors,
        at,
        columns,
      );
      const entries = kernels.f64(at, rows * columns);
      const own = newVector(rows);
      for (const [k, { assets, weights }] of portfolios.entries()) {
        entries.fill(0, k * columns + factors, (k + 1) * columns);
        for (let leg = 0; leg < assets.length; leg++) {
          const factor = shared.get(assets[leg]);
          if (factor === undefined) own[k] += weights[leg] ** 2 * this.#own[assets[leg]];
          else entries[k * columns + factors + factor] = weights[leg] * Math.sqrt(this.#own[assets[leg]]);
        }
      }
      return FactorCovariance.from(kernels, { at, rows, columns }, own);
    });
  }

  /** (PF)(PF)ᵀ + P diag(own) Pᵀ. */
  projectInFull(portfolios: readonly Portfolio[]): FullCovariance {
    const rows = portfolios.length;
    const { columns } = this.#loadings;
    if (rows > this.size) return this.#inFull().project(portfolios);
    return withLinalg((kernels) => {
      const legs = placeLegs(kernels, portfolios);
      const at = kernels.allocate(8 * rows * columns);
      kernels.run.combineRows(legs, rows, kernels.place(this.#loadings.data), columns, at, columns);
      const out = kernels.rowProducts({ at, rows, columns });
      const scratch = kernels.allocate(8 * this.size);
      kernels.run.addSandwich(legs, rows, 0, kernels.copyIn(this.#own), this.size, scratch, out);
      return new FullCovariance({ rows, columns: rows, data: kernels.copyOut(out, rows * rows) });
    });
  }

  /**
   * By Woodbury's identity, with D = diag(own): x = D⁻¹(b − Ft), where (I + FᵀD⁻¹F)t = FᵀD⁻¹b. A second pass
   * corrects the rounding of the first.
   */
  factorise(tolerance?: number): Factorisation {
    const [loadings, own] = [this.#loadings, this.#own];
    let suitsWoodbury = this.size > loadings.columns;
    for (let i = 0; i < own.length; i++) suitsWoodbury &&= own[i] > LEAST_OWN_SHARE * this.variances[i];
    if (!suitsWoodbury) return this.#inFull().factorise(tolerance);
    const roots = inverseRoots(own);
    const precisions = multiplyEntries(roots, roots);
    const factor = withLinalg((kernels) => {
      const inner = kernels.columnProducts(kernels.placeMatrix(loadings), roots);
      return new Cholesky(kernels, inner, newVector(loadings.columns).fill(1), 0);
    });
    const solve = (b: Float64Array): Float64Array => {
      const x = multiplyEntries(b, precisions);
      let t = newVector(loadings.columns);
      for (let pass = 0; pass < 2; pass++) {
        const step = factor.solve(subtractVectors(multiplyTransposed(loadings, x), t));
        const explained = multiplyVector(loadings, step);
        for (let i = 0; i < x.length; i++) x[i] -= explained[i] * precisions[i];
        t = addVectors(t, step);
      }
      return x;
    };
    return { dependentRows: [], solve: (b) => this.batch(() => solve(b)) };
  }

  /** With G the loadings ÷ the deviations, and s the own shares of variance: ‖GᵀG‖² + Σ s(2 − s). */
  squaredCorrelations(): number {
    let total = withLinalg((kernels) => {
      const inner = kernels.columnProducts(kernels.placeMatrix(this.#loadings), inverseRoots(this.variances));
      return kernels.run.sumOfSquares(inner, this.#loadings.columns ** 2);
    });
    for (let i = 0; i < this.size; i++) {
      const share = this.#own[i] / this.variances[i];
      total += share * (2 - share);
    }
    return total;
  }

  toMatrix(): Matrix {
    return this.#inFull().toMatrix();
  }

  #inFull(): FullCovariance {
    return new FullCovariance(rowProducts(this.#loadings), this.#own);
  }
}

/** The multiplications in forming the products of `size` vectors of that length, and in factorising them. */
function factorisingCost(size: number, length: number): number {
  return size ** 2 * (length / 2 + size / 6);
}

/** Numbers the assets that are in more than one portfolio. */
function sharedAssets(portfolios: readonly Portfolio[], size: number): Map<number, number> {
  const uses = new Int32Array(size);
  const shared = new Map<number, number>();
  for (const { assets } of portfolios) {
    for (const asset of assets) if (++uses[asset] === 2) shared.set(asset, shared.size);
  }
  return shared;
}
