import type { ForwardReturns } from "../../market/holding-returns.js";
import { newVector } from "../../math/linalg/vector.js";
import { correlateRanks, rankValues } from "../../math/ranks/ranks.js";
import { mean } from "../../math/statistics.js";
import type { Forecasts } from "./forecasts.js";

/** With fewer forecasts than this on a day, their order says nothing. */
export const FEWEST_FORECASTS = 3;

/**
 * Spearman's correlation of the `ranks` of one update's forecasts with the returns that followed, less those that are
 * NaN. It is NaN where there are too few, or either side is all alike.
 */
export function rankIc(ranks: Float64Array, returns: Float64Array): number {
  let count = 0;
  for (let i = 0; i < returns.length; i++) if (!Number.isNaN(returns[i])) count++;
  if (count < FEWEST_FORECASTS) return Number.NaN;
  if (count === returns.length) return correlateRanks(ranks, returns);
  const [x, y] = [newVector(count), newVector(count)];
  for (let i = 0, at = 0; i < returns.length; i++) {
    if (Number.isNaN(returns[i])) continue;
    x[at] = ranks[i];
    y[at++] = returns[i];
  }
  return correlateRanks(rankValues(x, x), y);
}

/** The mean over an alpha's updates of the rank IC at each one's own horizon. */
export function meanRankIc(updates: readonly Forecasts[], forward: ForwardReturns): number {
  const coefficients = updates.map(({ index, ids, values, horizonBars }) => {
    forward.advanceTo(index);
    const returns = forward.read(ids, index, horizonBars);
    return returns ? rankIc(rankValues(values), returns) : Number.NaN;
  });
  return mean(coefficients.filter(Number.isFinite));
}
