import { Cholesky } from "./cholesky.js";
import type { Covariance } from "./covariance.js";
import { withLinalg } from "./linalg.js";
import type { Matrix } from "./matrix.js";
import { isEachAsset, type Portfolio, placeLegs } from "./portfolios.js";
import { multiplyTransposed } from "./products.js";
import { added, pooledCopy, pooledVector } from "./vector-pool.js";

/** Σ = common + diag(own), where `common` is a symmetric matrix. */
export class FullCovariance implements Covariance {
  readonly size: number;
  readonly variances: Float64Array;
  readonly data: Float64Array;
  readonly #common: Matrix;
  readonly #own: Float64Array;

  constructor(common: Matrix, own = pooledVector(common.rows)) {
    const { rows: size, data } = common;
    this.size = size;
    this.data = data;
    this.#common = common;
    this.#own = own;
    this.variances = pooledVector(size);
    for (let i = 0; i < size; i++) this.variances[i] = data[i * size + i] + own[i];
  }

  between(i: number, j: number): number {
    return i === j ? this.variances[i] : this.data[i * this.size + j];
  }

  times(weights: Float64Array): Float64Array {
    const risks = multiplyTransposed(this.#common, weights);
    for (let i = 0; i < risks.length; i++) risks[i] += this.#own[i] * weights[i];
    return risks;
  }

  plus(variances: Float64Array): FullCovariance {
    return new FullCovariance(this.#common, added(this.#own, variances));
  }

  of(portfolios: readonly Portfolio[]): FullCovariance {
    return this.fullOf(portfolios);
  }

  fullOf(portfolios: readonly Portfolio[]): FullCovariance {
    if (isEachAsset(portfolios, this.size)) return this;
    return withLinalg((kernels) => {
      const rows = portfolios.length;
      const out = kernels.allocate(8 * rows * rows);
      kernels.f64(out, rows * rows).fill(0);
      const [common, own] = [kernels.place(this.data), kernels.copyIn(this.#own)];
      const scratch = kernels.allocate(8 * this.size);
      kernels.run.addSandwich(placeLegs(kernels, portfolios), rows, common, own, this.size, scratch, out);
      return new FullCovariance({ rows, columns: rows, data: kernels.copyOut(out, rows * rows) });
    });
  }

  factorise(tolerance?: number): Cholesky {
    return withLinalg((kernels) => new Cholesky(kernels, kernels.place(this.data), this.#own, tolerance));
  }

  squaredCorrelations(): number {
    const { size, data } = this;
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
    const data = pooledCopy(this.data);
    for (let i = 0; i < this.size; i++) data[i * this.size + i] = this.variances[i];
    return { ...this.#common, data };
  }
}
