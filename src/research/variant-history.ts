import { computeMoments } from "../analytics/significance/moments.js";
import { measureOverfitting, type Overfitting, type Trial } from "../analytics/significance/overfitting.js";
import type { Comparison } from "./compare.js";
import { dailyExcessReturns, type Metrics } from "./result.js";
import { sortByMetric } from "./search/ranking.js";
import type { DateRange } from "./search/results.js";
import { distinctRuns } from "./search/sweep-verdict.js";

/** One version of a strategy that is being edited. */
export interface Variant extends Trial, DateRange {
  readonly metrics: Metrics;
  /** The number of its daily returns. */
  readonly days: number;
  readonly barsPerYear: number;
}

/** What trying one version after another does to the evidence. */
interface VariantTally extends Pick<Overfitting, "deflatedSharpe" | "luckySharpe"> {
  /** Of those that differ in their results. */
  readonly count: number;
  readonly bestSharpe: number | null;
  /** The chance that one of `count` independent variants without skill falls outside its 95% interval. */
  readonly falseAlarm: number;
  /** Whether the best is overfit, as a sweep says it. That needs all of them to have run on the same days. */
  readonly words?: string;
}

export function toVariant({ portfolios: [strategy], dates }: Comparison): Variant {
  const { metrics, barsPerYear } = strategy;
  const days = dates.length - 1;
  const moments = computeMoments(dailyExcessReturns(strategy), days);
  return { from: dates[0], to: dates[days], metrics, sharpe: metrics.sharpe, moments, days, barsPerYear };
}

export function tallyVariants(history: readonly Variant[]): VariantTally {
  const variants = sortByMetric(distinctRuns(history), "sharpe");
  const [best] = variants;
  const { deflatedSharpe, luckySharpe, words } = measureOverfitting(variants, best.days, best.barsPerYear);
  const isSameDays = variants.every(({ from, to }) => from === best.from && to === best.to);
  const count = variants.length;
  return {
    count,
    bestSharpe: best.sharpe,
    deflatedSharpe,
    luckySharpe,
    falseAlarm: 1 - 0.95 ** count,
    words: isSameDays ? words : undefined,
  };
}
