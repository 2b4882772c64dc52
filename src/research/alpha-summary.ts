import { meanRankIc } from "../analytics/alphas/information-coefficient.js";
import { finiteOrNull } from "../analytics/metrics.js";
import type { Market } from "../data/market.js";
import type { InsightBatch } from "../engine/insights/insight-batch.js";
import type { Attribution } from "../engine/strategy/attribution.js";
import { History } from "../market/history.js";
import { ForwardReturns } from "../market/holding-returns.js";
import { dot } from "../math/linalg/matrix.js";
import { mean, sum } from "../math/statistics.js";
import { toForecasts } from "./batch-forecasts.js";

/** How one alpha did over a run. The last three need a portfolio model that explains itself. */
export interface AlphaSummary {
  readonly name: string;
  /** How many insights it issued. */
  readonly views: number;
  /** The mean over its updates of the rank correlation between its forecasts and the returns over their horizon. */
  readonly rankIc: number | null;
  /** The probability that it has skill, at the last rebalance. */
  readonly skillProbability: number | null;
  /** Its mean confidence over the rebalances. */
  readonly meanSay: number | null;
  /** What its tilts earned a year, before costs. */
  readonly returnAdded: number | null;
}

interface AlphaRun {
  readonly alphas: readonly string[];
  readonly attributions: readonly Attribution[];
  readonly dates: readonly string[];
  readonly barsPerYear: number;
}

/** The return of a position ordered at a date's close, for so many bars. */
type Outcome = (symbol: string, date: string, bars: number) => number | undefined;

export function summariseAlphas(
  run: AlphaRun,
  batches: readonly InsightBatch[],
  market: Market,
  lastIndex: number,
): AlphaSummary[] {
  const { alphas, attributions, dates, barsPerYear } = run;
  const history = new History(market, lastIndex);
  const barsAgo = new Map(dates.map((date, day) => [date, dates.length - 1 - day]));
  const outcome: Outcome = (symbol, date, bars) =>
    history.holdingReturn(symbol, barsAgo.get(date) ?? 0, bars);
  const earnings = new Map<string, number>();
  attributions.forEach((attribution, place) => {
    const { date, symbols } = attribution;
    const bars = (barsAgo.get(date) ?? 0) - Math.max(barsAgo.get(attributions[place + 1]?.date) ?? 0, 1);
    const returns = Float64Array.from(symbols, (symbol) => (bars > 0 && outcome(symbol, date, bars)) || 0);
    for (const [name, earned] of splitEarnings(attribution, returns))
      earnings.set(name, (earnings.get(name) ?? 0) + earned);
  });
  return alphas.map((name) => {
    const own = batches.filter(({ origin }) => origin.alpha === name);
    const parts = attributions.flatMap((attribution) =>
      attribution.alphas.filter((part) => part.name === name),
    );
    return {
      name,
      views: sum(own.map(({ length }) => length)),
      rankIc: finiteOrNull(meanRankIc(own.map(toForecasts), new ForwardReturns(market, lastIndex))),
      skillProbability: parts.at(-1)?.skillProbability ?? null,
      meanSay: finiteOrNull(mean(parts.map(({ confidence }) => confidence))),
      returnAdded: finiteOrNull(((earnings.get(name) ?? Number.NaN) * barsPerYear) / (dates.length - 1)),
    };
  });
}

/**
 * What each alpha's tilt earned. Whatever limits and costs made of the tilts is shared out by their sizes, so that
 * the parts add up to the gain over the portfolio with no views.
 */
function splitEarnings(
  { alphas, weights, noViewWeights }: Attribution,
  returns: Float64Array,
): [string, number][] {
  const earned = alphas.map(({ tilt }) => dot(tilt, returns));
  const sizes = alphas.map(({ tilt }) => dot(tilt, tilt));
  const rest = dot(weights, returns) - dot(noViewWeights, returns) - sum(earned);
  const total = sum(sizes);
  return alphas.map(({ name }, a) => [name, earned[a] + (total > 0 ? (rest * sizes[a]) / total : 0)]);
}
