import { zeros } from "../linalg/matrix.js";
import { newVector } from "../linalg/vector.js";
import { DualNewton } from "./dual-newton.js";
import type { WeightLimits } from "./weight-limits.js";

/**
 * With this weight on Σ|w − from| beside the squares, the squares only choose among the least trades.
 * A larger one would cost the weights their last digits.
 */
const TRADING_WEIGHT = 4;

/** The weights within the limits that are nearest by the sum of squares; `undefined` if there are none. */
export function nearestWithin(limits: WeightLimits, from: Float64Array): Float64Array | undefined {
  return project(limits, from, 0);
}

/** The same, by the amount that must be traded to reach them. */
export function leastTradeWithin(limits: WeightLimits, held: Float64Array): Float64Array | undefined {
  return project(limits, held, TRADING_WEIGHT) ?? nearestWithin(limits, held);
}

function project(limits: WeightLimits, from: Float64Array, costRate: number): Float64Array | undefined {
  if (limits.low.some((low, i) => low > limits.high[i])) return undefined;
  const identity = { loadings: zeros(from.length, 0), own: newVector(from.length).fill(1) };
  return new DualNewton(identity, limits, costRate > 0 ? from : undefined).solve(from, costRate);
}
