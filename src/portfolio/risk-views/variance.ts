import { dot } from "../../math/linalg/matrix.js";

/** In years. These two gave the least QLIKE loss on funds and Shanghai stocks whose figures are not reported. */
const RECENT_HALF_LIFE = 8 / 252;
const RECENT_SHARE = 0.65;
/** A forecast rests on at least this many bars, however long a bar is. */
const LEAST_HALF_LIFE_BARS = 4;

function recentHalfLife(barsPerYear: number): number {
  return Math.max(RECENT_HALF_LIFE * barsPerYear, LEAST_HALF_LIFE_BARS);
}

/** How many returns `nearTermVariance` has a use for. */
export function recentBars(barsPerYear: number): number {
  return Math.ceil(8 * recentHalfLife(barsPerYear));
}

/** The risk model's annual forecast for the coming weeks: its own variance, and that of the latest returns. */
export function nearTermVariance(modelVariance: number, returns: Float64Array, barsPerYear: number): number {
  const decay = 0.5 ** (1 / recentHalfLife(barsPerYear));
  let [squares, weight] = [0, 0];
  for (let day = 0; day < returns.length; day++) {
    squares = decay * squares + returns[day] * returns[day];
    weight = decay * weight + 1;
  }
  return weight > 0
    ? (RECENT_SHARE * barsPerYear * squares) / weight + (1 - RECENT_SHARE) * modelVariance
    : modelVariance;
}

/** Annual. */
export function realisedVariance(returns: Float64Array, barsPerYear: number): number {
  return (barsPerYear * dot(returns, returns)) / returns.length;
}
