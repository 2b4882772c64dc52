import { simpleReturns } from "../../analytics/metrics.js";
import { Random } from "../../math/random.js";
import { quantile } from "../../math/statistics.js";
import type { BacktestResult } from "../result.js";

const PATHS = 2000;
/** The mean length of the runs of days that are drawn, which keeps calm and wild spells together. */
const BLOCK_BARS = 21;
export const FEWEST_DAYS = 126;
export const LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95] as const;

/** The total returns that a backtest would lead one to expect, on each day from the account's opening. */
export interface Expectation {
  /** The backtest's days. */
  readonly from: string;
  readonly to: string;
  /** For the 5th, 25th, 50th, 75th and 95th percentiles. */
  readonly percentiles: readonly Float64Array[];
  /** The share of the drawn paths that end below the account's return. */
  readonly rank: number;
}

/** Draws paths as long as the account's from the backtest's daily returns, by the stationary bootstrap. */
export function drawExpectation(
  { unitValue, dates }: BacktestResult,
  live: Float64Array,
  seed: number,
): Expectation {
  const returns = simpleReturns(unitValue);
  const random = new Random(seed, "expectation");
  const places = Int32Array.from({ length: PATHS }, () => random.integer(returns.length));
  const growth = new Float64Array(PATHS).fill(1);
  const percentiles = LEVELS.map(() => new Float64Array(live.length));
  for (let day = 1; day < live.length; day++) {
    for (let path = 0; path < PATHS; path++) {
      growth[path] *= 1 + returns[places[path]];
      places[path] =
        random.uniform() < 1 / BLOCK_BARS
          ? random.integer(returns.length)
          : (places[path] + 1) % returns.length;
    }
    const sorted = growth.toSorted();
    for (const [i, level] of LEVELS.entries()) percentiles[i][day] = quantile(sorted, level) - 1;
  }
  const reached = live[live.length - 1] / live[0];
  const rank = growth.reduce((total, value) => total + (1 + Math.sign(reached - value)) / 2, 0) / PATHS;
  return { from: dates[0], to: dates[dates.length - 1], percentiles, rank };
}
