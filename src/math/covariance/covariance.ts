import type { Matrix } from "../linalg/matrix.js";
import type { Portfolio } from "../linalg/portfolios.js";

/** Solves Σx = b. */
export interface Factorisation {
  /** The rows that are combinations of earlier rows. Solutions are zero there. */
  readonly dependentRows: readonly number[];
  solve(b: Float64Array): Float64Array;
}

/** Σ = FFᵀ + diag(own), where F holds the loadings of each asset on some factors. */
export interface FactorForm {
  readonly loadings: Matrix;
  readonly own: Float64Array;
}

/**
 * A symmetric positive semi-definite Σ, n × n. A `FullCovariance` holds every entry. A `FactorCovariance` is for
 * more assets than factors, and its time and memory are linear in n.
 */
export interface Covariance {
  readonly size: number;
  /** The diagonal. */
  readonly variances: Float64Array;
  /** Left out where Σ is kept in full. */
  readonly factorForm?: FactorForm;
  between(i: number, j: number): number;
  /** Σw. */
  times(weights: Float64Array): Float64Array;
  /** Runs `work`, which may use Σ many times, more quickly than separate calls would. */
  batch<Result>(work: () => Result): Result;
  /** Σ + diag(variances). */
  plus(variances: Float64Array): Covariance;
  /** diag(scales) Σ diag(scales): other volatilities at the same correlations. */
  scaled(scales: Float64Array): Covariance;
  /** PΣPᵀ, in whichever form is quicker to factorise. */
  project(portfolios: readonly Portfolio[]): Covariance;
  /** The same, always in full. */
  projectInFull(portfolios: readonly Portfolio[]): Covariance;
  /** A row is dependent if the earlier ones leave at most `tolerance` of its variance. */
  factorise(tolerance?: number): Factorisation;
  /** The sum of all n² squared correlations. Every variance must be above zero. */
  squaredCorrelations(): number;
  /** A copy in full. */
  toMatrix(): Matrix;
}

/** pᵀΣp. */
export function portfolioVariance(covariance: Covariance, { assets, weights }: Portfolio): number {
  let total = 0;
  for (let a = 0; a < assets.length; a++) {
    for (let b = 0; b < assets.length; b++) {
      total += weights[a] * weights[b] * covariance.between(assets[a], assets[b]);
    }
  }
  return total;
}
