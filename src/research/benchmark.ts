import { findDrawdowns } from "../analytics/drawdowns.js";
import { type Performance, performanceOf } from "../analytics/metrics.js";
import { findSharedDays, pickDays, relativePerformance } from "../analytics/relative-performance.js";
import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import { indexFrom, weekday } from "../data/day.js";
import type { Market } from "../data/market.js";
import type { Settings } from "./settings.js";
import type { Span } from "./span.js";

/** The benchmark, held without costs. */
export interface BenchmarkResult {
  readonly name: string;
  /** For each of the comparison's dates, scaled to the initial cash. It stands still on days that the benchmark lacks. */
  readonly equity: Float64Array;
  /** Over the days that it shares with the run. */
  readonly metrics: Performance;
}

/** A benchmark that misses more days than this at either end of a run has no row, since it would not be comparable. */
const LONG_WEEKEND_DAYS = 5;
/** Two exchanges' holidays leave out fewer of the days than this, which needs no note. */
const HOLIDAY_SHARE = 0.1;

/**
 * A series' or symbol's total return index by calendar index, and NaN on a day for which it has no value. It is only measured
 * against, never traded on, so its values count on their own dates.
 */
export function readLevels(market: Market, name: string, role: "benchmark" | "factor"): Float64Array {
  const security = market.securities.find(({ symbol }) => symbol === name);
  const source =
    market.series.find((series) => series.name === name) ??
    (security && { ...security, values: security.close });
  if (!source) {
    throw new InputError(
      `The ${role} ${name} is not in the data. Its series are: ${listNames(market.series.map((series) => series.name))}. ` +
        `Its symbols are: ${listNames(market.symbols)}.`,
    );
  }
  const { values, factors } = source;
  if (values.some((value) => value <= 0)) {
    throw new InputError(`The ${role} ${name} is not a price: it reaches 0.`);
  }
  return alignLevels(market, source.days, factors ? values.map((value, at) => value * factors[at]) : values);
}

export function alignLevels(market: Market, days: Int32Array, values: Float64Array): Float64Array {
  const levels = new Float64Array(market.days.length).fill(Number.NaN);
  const ours = moveOffWeekends(market.days, days);
  const theirs = moveOffWeekends(days, market.days);
  for (let index = 0, at = 0; index < ours.length; index++) {
    while (theirs[at] < ours[index]) at++;
    if (theirs[at] === ours[index]) levels[index] = values[at];
  }
  return levels;
}

/** The benchmark as a row of a comparison, and what a reader should know if it lacks some of the run. */
export function holdBenchmark(
  settings: Settings,
  { firstIndex, lastIndex }: Span,
): { benchmark?: BenchmarkResult; note?: string } {
  const { benchmark: name, benchmarkLevels, market, cash, barsPerYear } = settings;
  if (name === undefined || !benchmarkLevels) return {};
  const levels = benchmarkLevels.subarray(firstIndex, lastIndex + 1);
  const shared = findSharedDays(levels, settings.riskFreeRates.subarray(firstIndex), barsPerYear);
  const { days } = shared;
  const [first, last] = [days[0], days[days.length - 1]];
  const range =
    days.length > 0 ? `, from ${market.dates[firstIndex + first]} to ${market.dates[firstIndex + last]}` : "";
  const note =
    `The benchmark ${name} has ${days.length} of the run's ${levels.length} days${range}. ` +
    "Figures against it use the returns between those days.";
  const calendar = market.days.subarray(firstIndex, lastIndex + 1);
  const missed = Math.max(calendar[first] - calendar[0], calendar[calendar.length - 1] - calendar[last]);
  if (!(missed <= LONG_WEEKEND_DAYS)) return { note };
  const equity = new Float64Array(levels.length).fill(cash);
  for (let day = first + 1; day < equity.length; day++) {
    equity[day] = Number.isNaN(levels[day]) ? equity[day - 1] : (cash * levels[day]) / levels[first];
  }
  const metrics = {
    ...performanceOf(pickDays(levels, days), shared.riskFreeRates, shared.barsPerYear),
    maxDrawdownBars: findDrawdowns(equity)[0]?.bars ?? 0,
    ...relativePerformance(levels, levels, shared),
  };
  const isWhole = last - first === levels.length - 1 && days.length >= (1 - HOLIDAY_SHARE) * levels.length;
  return { benchmark: { name, equity, metrics }, note: isWhole ? undefined : note };
}

/** Weekly and monthly data is often dated on a weekend. Where the `other` calendar lacks that day, it means the Friday. */
function moveOffWeekends(days: Int32Array, other: Int32Array): Int32Array {
  return days.map((day, at) => {
    const friday = day - (weekday(day) - 4);
    if (friday >= day || days[at - 1] >= friday) return day;
    return other[indexFrom(other, day)] === day ? day : friday;
  });
}
