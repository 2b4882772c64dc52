import { nearestWithin } from "../../math/optimise/nearest.js";
import type { WeightLimits } from "../../math/optimise/weight-limits.js";
import type { LimitOptions } from "./options.js";

/** A weight smaller than this is not a holding. */
const NOTHING = 1e-9;

type Solve = (limits: WeightLimits) => Float64Array;

/**
 * Meets `maxHoldings` and `minPosition` by a heuristic, since the exact problem is combinatorial. It solves, shuts out
 * the smallest holdings or raises them to the minimum, and solves again. It gives `undefined` if it finds no way.
 */
export function solveWithFewHoldings(
  options: LimitOptions,
  limits: WeightLimits,
  solve: Solve,
): Float64Array | undefined {
  const { maxHoldings = Infinity, minPosition = 0 } = options;
  const { low, high } = limits;
  const weights = solve(limits);
  const size = (i: number): number => Math.abs(weights[i]);
  const held = [...weights.keys()].filter((i) => size(i) > NOTHING).sort((a, b) => size(a) - size(b));
  const excess = held.length - maxHoldings;
  const small = held.filter((i) => size(i) < minPosition - NOTHING && low[i] < high[i]);
  if (excess <= 0 && small.length === 0) return weights.map((weight, i) => (size(i) > NOTHING ? weight : 0));

  const mayLeave = (i: number): boolean => low[i] <= 0 && high[i] >= 0;
  const narrowed = shutOut(
    limits,
    [...weights.keys()].filter((i) => size(i) <= NOTHING && mayLeave(i)),
  );
  const leaving = (excess > 0 ? held : small).filter(mayLeave);
  const count = excess > 0 ? excess : leaving.filter((i) => size(i) < minPosition / 2).length;
  function* steps(): Generator<WeightLimits> {
    // Half at a time, because the weights of those that stay show which should go next.
    if (count > 0 && leaving.length > 0) yield shutOut(narrowed, leaving.slice(0, Math.ceil(count / 2)));
    if (excess <= 0) yield raise(narrowed, small, weights, minPosition);
    for (const i of leaving) yield shutOut(narrowed, [i]);
  }
  for (const next of steps())
    if (nearestWithin(next, weights)) return solveWithFewHoldings(options, next, solve);
  return undefined;
}

function shutOut(limits: WeightLimits, assets: readonly number[]): WeightLimits {
  const [low, high] = [limits.low.slice(), limits.high.slice()];
  for (const i of assets) low[i] = high[i] = 0;
  return { ...limits, low, high };
}

function raise(
  limits: WeightLimits,
  assets: readonly number[],
  weights: Float64Array,
  least: number,
): WeightLimits {
  const [low, high] = [limits.low.slice(), limits.high.slice()];
  for (const i of assets) {
    if (weights[i] > 0) low[i] = least;
    else high[i] = -least;
  }
  return { ...limits, low, high };
}
