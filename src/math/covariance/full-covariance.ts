import { Cholesky } from "../linalg/cholesky.js";
import { type Matrix, scaleRows, transpose } from "../linalg/matrix.js";
import { isEachAsset, type Portfolio, placeLegs } from "../linalg/portfolios.js";
import { multiplyTransposed } from "../linalg/products.js";
import { addVectors, copyVector, multiplyEntries, newVector } from "../linalg/vector.js";
import { holding, withLinalg } from "../linalg/workspace.js";
import type { Covariance } from "./covariance.js";

/** Σ = common + diag(own), where `common` is a symmetric matrix. */
export class FullCovariance implements Covariance {
  readonly size: number;
  readonly variances: Float64Array;
  readonly #common: Matrix;
  readonly #own: Float64Array;

  constructor(common: Matrix, own = newVector(common.rows)) {
    const { rows: size, data } = common;
    this.size = size;
    this.#common = common;
    this.#own = own;
    this.variances = newVector(size);
    for (let i = 0; i < size; i++) this.variances[i] = data[i * size + i] + own[i];
  }

  between(i: number, j: number): number {
    return i === j ? this.variances[i] : this.#common.data[i * this.size + j];
  }

  times(weights: Float64Array): Float64Array {
    const risks = multiplyTransposed(this.#common, weights);
    for (let i = 0; i < risks.length; i++) risks[i] += this.#own[i] * weights[i];
    return risks;
  }

  batch<Result>(work: () => Result): Result {
    return holding(this.#common.data, work);
  }

  plus(variances: Float64Array): FullCovariance {
    return new FullCovariance(this.#common, addVectors(this.#own, variances));
  }

  scaled(scales: Float64Array): FullCovariance {
    const common = scaleRows(transpose(scaleRows(this.#common, scales)), scales);
    return new FullCovariance(common, multiplyEntries(this.#own, multiplyEntries(scales, scales)));
  }

  project(portfolios: readonly Portfolio[]): FullCovariance {
    return this.projectInFull(portfolios);
  }

  projectInFull(portfolios: readonly Portfolio[]): FullCovariance {
    if (isEachAsset(portfolios, this.size)) return this;
    return withLinalg((kernels) => {
      const rows = portfolios.length;
      const out = kernels.allocate(8 * rows * rows);
      kernels.f64(out, rows * rows).fill(0);
      const [common, own] = [kernels.place(this.#common.data), kernels.copyIn(this.#own)];
      const scratch = kernels.allocate(8 * this.size);
      kernels.run.addSandwich(placeLegs(kernels, portfolios), rows, common, own, this.size, scratch, out);
      return new FullCovariance({ rows, columns: rows, data: kernels.copyOut(out, rows * rows) });
    });
  }

  factorise(tolerance?: number): Cholesky {
    return withLinalg(
      (kernels) => new Cholesky(kernels, kernels.place(this.#common.data), this.#own, tolerance),
    );
  }

  squaredCorrelations(): number {
    const { rows: size, data } = this.#common;
    const precisions = this.variances.map((variance) => 1 / variance);
    let total = 0;
    for (let i = 0; i < size; i++) {
      let squares = 0;
      for (let j = 0, at = i * size; j < i; j++, at++) squares += data[at] * data[at] * precisions[j];
      total += 1 + 2 * squares * precisions[i];
    }
    return total;
  }

  toMatrix(): Matrix {
    const data = copyVector(this.#common.data);
    for (let i = 0; i < this.size; i++) data[i * this.size + i] = this.variances[i];
    return { ...this.#common, data };
  }
}
