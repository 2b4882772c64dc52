import { withLinalg } from "./linalg.js";
import type { Matrix } from "./matrix.js";
import { pooledVector } from "./vector-pool.js";

/** Σ + diag(ridge): the positive definite matrix that the optimiser works on. */
export interface Curvature {
  readonly covariance: Matrix;
  readonly ridge: Float64Array;
  /** Its product with weights, at a cost that grows with the number that are not zero. */
  times(weights: Float64Array): Float64Array;
}

const RIDGE = 1e-8;

/**
 * What the optimiser adds to Σ's diagonal: 10⁻⁸ of each variance, and a trace of the average for an asset
 * with none. A singular Σ has many optimal portfolios, and this picks the most evenly spread.
 */
export function ridgeOf({ rows, data }: Matrix): Float64Array {
  const ridge = pooledVector(rows);
  let total = 0;
  for (let i = 0; i < rows; i++) total += data[i * rows + i];
  const least = total > 0 ? total / rows / 100 : 1;
  for (let i = 0; i < rows; i++) ridge[i] = RIDGE * Math.max(data[i * rows + i], least);
  return ridge;
}

/** Runs `work` with Σ in the kernels' memory. The curvature is of no use afterwards. */
export function withCurvature<Result>(covariance: Matrix, work: (curvature: Curvature) => Result): Result {
  return withLinalg((kernels) => {
    const n = covariance.rows;
    const ridge = ridgeOf(covariance);
    const covarianceAt = kernels.copyIn(covariance.data);
    const ridgeAt = kernels.copyIn(ridge);
    const times = (weights: Float64Array): Float64Array =>
      withLinalg(() => {
        const out = kernels.allocate(8 * n);
        kernels.run.multiplySparse(covarianceAt, ridgeAt, n, kernels.copyIn(weights), out);
        return kernels.copyOut(out, n);
      });
    return work({ covariance, ridge, times });
  });
}
