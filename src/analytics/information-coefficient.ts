import { deviation, sampleCovariance } from "../math/statistics.js";

/** With fewer forecasts than this on a day, their order says nothing. */
const FEWEST_FORECASTS = 3;

/** Ranks from 0. Equal values share the mean of their ranks. */
function rank(values: readonly number[]): Float64Array {
  const order = Uint32Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  const ranks = new Float64Array(values.length);
  for (let first = 0, end = 0; first < order.length; first = end) {
    while (end < order.length && values[order[end]] === values[order[first]]) end++;
    for (let k = first; k < end; k++) ranks[order[k]] = (first + end - 1) / 2;
  }
  return ranks;
}

/**
 * One day's rank information coefficient: Spearman's correlation of the forecasts with the returns that followed
 * from the next open. It is NaN where there are too few, or either side is all alike.
 */
export function rankIc(forecasts: readonly number[], returns: readonly number[]): number {
  if (forecasts.length < FEWEST_FORECASTS) return Number.NaN;
  const [x, y] = [rank(forecasts), rank(returns)];
  return sampleCovariance(x, y) / (deviation(x) * deviation(y));
}
