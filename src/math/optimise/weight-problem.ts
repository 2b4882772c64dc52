import type { Covariance } from "../covariance/covariance.js";
import { dot } from "../linalg/matrix.js";
import { newVector } from "../linalg/vector.js";
import { mean } from "../statistics.js";
import { distance, type WeightLimits } from "./weight-limits.js";

/** rate × Σ|w − centre| is taken from the expected return. */
export interface TradingCost {
  readonly centre: Float64Array;
  readonly rate: number;
}

/**
 * Minimise ½wᵀΣw − t(μᵀw − costs) over weights w that keep the limits. The risk tolerance t is 0 for minimum
 * variance and 1 ÷ δ for utility. The Sharpe ratio peaks where t is variance ÷ net return.
 */
export interface WeightProblem {
  readonly covariance: Covariance;
  /** μ, in excess of the risk-free rate. */
  readonly expectedReturns: Float64Array;
  readonly riskTolerance: number | "max-sharpe";
  readonly limits: WeightLimits;
  readonly cost?: TradingCost;
}

/** At this multiple of the usual risk tolerance, only return counts. */
export const LARGEST_TOLERANCE_RATIO = 1e6;

export function netReturn({ expectedReturns, cost }: WeightProblem, weights: Float64Array): number {
  return dot(expectedReturns, weights) - (cost ? cost.rate * distance(weights, cost.centre) : 0);
}

/** A risk tolerance of the size that the problem's units call for. */
export function usualTolerance({ covariance, expectedReturns, cost }: WeightProblem): number {
  let variance = 0;
  let gain = 0;
  for (let i = 0; i < expectedReturns.length; i++) {
    variance += covariance.variances[i];
    gain += Math.abs(expectedReturns[i]) + (cost?.rate ?? 0);
  }
  return variance / (gain || 1);
}

const RIDGE = 1e-8;

/**
 * What the optimiser adds to Σ's diagonal: 10⁻⁸ of each variance, and a trace of the average for an asset
 * with none. A singular Σ has many optimal portfolios, and this picks the most evenly spread.
 */
export function diagonalRidge({ size, variances }: Covariance): Float64Array {
  const ridge = newVector(size);
  const least = mean(variances) / 100 || 1;
  for (let i = 0; i < size; i++) ridge[i] = RIDGE * Math.max(variances[i], least);
  return ridge;
}
