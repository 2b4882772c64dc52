import type { PortfolioContext } from "../../engine/strategy/stages.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import { newVector, scaleVector } from "../../math/linalg/vector.js";
import type { SumLimit, WeightLimits } from "../../math/optimise/weight-limits.js";

/** The rebalance to which a limit is applied. */
export interface LimitSetting {
  readonly context: PortfolioContext;
  readonly symbols: readonly string[];
  readonly covariance: Covariance;
  readonly marketWeights: () => Float64Array;
}

/** What a limit asks of one rebalance's weights, under the name by which users know it. */
export interface Constraint {
  readonly name: string;
  readonly low?: Float64Array;
  readonly high?: Float64Array;
  readonly sums?: readonly SumLimit[];
}

export interface Limit {
  constrain(setting: LimitSetting): Constraint[];
}

/** least ≤ Σ coefficientᵢ × wᵢ ≤ most. Either end may be infinite. */
export function sumBetween(coefficients: Float64Array, least: number, most: number): SumLimit[] {
  if (least === most) return [{ coefficients, limit: most, isExact: true }];
  const sums = [
    { coefficients, limit: most },
    { coefficients: scaleVector(coefficients, -1), limit: -least },
  ];
  return sums.filter(({ limit }) => limit < Infinity);
}

/** All the constraints at once, in the optimiser's terms. */
export function mergeConstraints(constraints: readonly Constraint[], size: number): WeightLimits {
  const low = newVector(size).fill(-Infinity);
  const high = newVector(size).fill(Infinity);
  for (const constraint of constraints) {
    if (constraint.low) for (let i = 0; i < size; i++) low[i] = Math.max(low[i], constraint.low[i]);
    if (constraint.high) for (let i = 0; i < size; i++) high[i] = Math.min(high[i], constraint.high[i]);
  }
  return { low, high, sums: constraints.flatMap(({ sums = [] }) => sums) };
}
