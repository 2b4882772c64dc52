import type { Covariance } from "../covariance/covariance.js";
import { newVector } from "../linalg/vector.js";
import { mean } from "../statistics.js";
import type { WeightLimits } from "./weight-limits.js";

/** What it takes to leave the present weights. */
export interface Trading {
  readonly held: Float64Array;
  /** The limit on Σ|w − held|. */
  readonly maxTraded: number;
  /** Taken from the expected return for each unit of Σ|w − held|. */
  readonly costRate: number;
}

/**
 * Minimise ½wᵀΣw − t(μᵀw − costs) over weights w that sum to 1 and keep the limits. The risk tolerance t is
 * 0 for minimum variance and 1 ÷ δ for utility. The Sharpe ratio peaks where t is variance ÷ net return.
 */
export interface WeightProblem {
  readonly covariance: Covariance;
  /** μ, in excess of the risk-free rate. */
  readonly expectedReturns: Float64Array;
  readonly riskTolerance: number | "max-sharpe";
  readonly limits: WeightLimits;
  readonly trading?: Trading;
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

/** Σ countedᵢ × wᵢ ≤ limit or, with a centre, Σ|wᵢ − centreᵢ| ≤ limit. */
export interface SumLimit {
  readonly limit: number;
  readonly counted?: Uint8Array;
  readonly centre?: Float64Array;
}

/** The limits on sums of weights. The first is the budget, which holds with equality. */
export function sumLimits({ expectedReturns, limits, trading }: WeightProblem): SumLimit[] {
  const n = expectedReturns.length;
  const sums: SumLimit[] = [{ limit: 1 }];
  for (const { assets, cap } of limits.groups) {
    const counted = new Uint8Array(n);
    for (const i of assets) counted[i] = 1;
    sums.push({ limit: cap, counted });
  }
  if (limits.minWeight < 0) sums.push({ limit: limits.maxGross, centre: new Float64Array(n) });
  if (trading) sums.push({ limit: trading.maxTraded, centre: trading.held });
  return sums.filter(({ limit }) => limit < Infinity);
}

/** How fast the sum grows as weight i rises from `weight`. */
export function slopeAbove({ counted, centre }: SumLimit, i: number, weight: number): number {
  if (centre) return weight >= centre[i] ? 1 : -1;
  return counted ? counted[i] : 1;
}
