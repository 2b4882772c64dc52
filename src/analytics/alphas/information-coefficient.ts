import type { ForwardReturns } from "../../market/holding-returns.js";
import { newVector } from "../../math/linalg/vector.js";
import { Ranker } from "../../math/ranks.js";
import { mean } from "../../math/statistics.js";
import type { Forecasts } from "./forecasts.js";

/** With fewer forecasts than this on a day, their order says nothing. */
export const FEWEST_FORECASTS = 3;

/** Spearman's correlation, in memory that is used again from day to day. */
export class RankCorrelation {
  readonly #ranker: Ranker;
  readonly #x: Float64Array;
  readonly #y: Float64Array;

  constructor(capacity: number) {
    this.#ranker = new Ranker(capacity);
    this.#x = new Float64Array(capacity);
    this.#y = new Float64Array(capacity);
  }

  /** From −1 to 1. */
  rank(values: Float64Array): Float64Array {
    const ranks = newVector(values.length);
    this.#ranker.rank(values, values.length, ranks);
    return ranks;
  }

  /**
   * Of `ranks`, as `rank` gave them, with `values`, less any pair whose value is NaN. With the returns that followed a
   * day's forecasts, this is its rank IC. It is NaN where there are too few, or either side is all alike.
   */
  correlate(ranks: Float64Array, values: Float64Array): number {
    const x = this.#x;
    const y = this.#y;
    let count = 0;
    for (let i = 0; i < values.length; i++) {
      x[count] = ranks[i];
      y[count] = values[i];
      if (!Number.isNaN(values[i])) count++;
    }
    if (count < FEWEST_FORECASTS) return Number.NaN;
    if (count < values.length) this.#ranker.rank(x, count, x);
    this.#ranker.rank(y, count, y);
    let xy = 0;
    let xx = 0;
    let yy = 0;
    for (let i = 0; i < count; i++) {
      xy += x[i] * y[i];
      xx += x[i] * x[i];
      yy += y[i] * y[i];
    }
    return xy / Math.sqrt(xx * yy);
  }
}

/** The mean over an alpha's updates of the rank IC at each one's own horizon. */
export function meanRankIc(updates: readonly Forecasts[], forward: ForwardReturns): number {
  const correlation = new RankCorrelation(forward.market.symbols.length);
  const coefficients = updates.map(({ index, ids, values, horizonBars }) => {
    forward.advanceTo(index);
    const returns = forward.read(ids, index, horizonBars);
    return returns ? correlation.correlate(correlation.rank(values), returns) : Number.NaN;
  });
  return mean(coefficients.filter(Number.isFinite));
}
