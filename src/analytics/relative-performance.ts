import { deviation, mean, sampleCovariance } from "../math/statistics.js";
import { excessReturns, finiteOrNull, ratio, simpleReturns } from "./metrics.js";

export interface RelativePerformance {
  readonly alpha: number | null;
  readonly beta: number | null;
  readonly trackingError: number | null;
  readonly informationRatio: number | null;
}

/** The days of a run on which a benchmark has a value too, as a calendar of their own. */
interface SharedDays {
  /** Places in the run. */
  readonly days: readonly number[];
  /** How many of them make a year. */
  readonly barsPerYear: number;
  /** Annual: divided by `barsPerYear`, each is what cash earned until the next of the days. */
  readonly riskFreeRates: Float64Array;
}

/** `levels` is NaN where the benchmark has no value. The rates and the length of a year are the run's. */
export function findSharedDays(
  levels: Float64Array,
  rates: Float64Array,
  runBarsPerYear: number,
): SharedDays {
  const days: number[] = [];
  for (let day = 0; day < levels.length; day++) if (!Number.isNaN(levels[day])) days.push(day);
  const spacing = days.length > 1 ? (days[days.length - 1] - days[0]) / (days.length - 1) : 1;
  const riskFreeRates = new Float64Array(days.length);
  for (let i = 0; i + 1 < days.length; i++) {
    for (let day = days[i]; day < days[i + 1]; day++) riskFreeRates[i] += rates[day] / spacing;
  }
  return { days, barsPerYear: runBarsPerYear / spacing, riskFreeRates };
}

export function pickDays(levels: Float64Array, days: readonly number[]): Float64Array {
  return days.length === levels.length ? levels : Float64Array.from(days, (day) => levels[day]);
}

/** From the excess returns of both curves between the shared days. */
export function relativePerformance(
  levels: Float64Array,
  benchmarkLevels: Float64Array,
  { days, barsPerYear, riskFreeRates }: SharedDays,
): RelativePerformance {
  const [own, benchmark] = [levels, benchmarkLevels].map((curve) =>
    excessReturns(simpleReturns(pickDays(curve, days)), riskFreeRates, barsPerYear),
  );
  const { trackingError, informationRatio } = activePerformance(own, benchmark, barsPerYear);
  const beta = ratio(sampleCovariance(own, benchmark) / deviation(benchmark), deviation(benchmark));
  return {
    alpha: beta === null ? null : finiteOrNull((mean(own) - beta * mean(benchmark)) * barsPerYear),
    beta,
    trackingError,
    informationRatio,
  };
}

/** Annual figures of one series of returns less another. */
export interface ActivePerformance {
  readonly activeReturn: number | null;
  readonly trackingError: number | null;
  readonly informationRatio: number | null;
}

export function activePerformance(
  own: Float64Array,
  other: Float64Array,
  barsPerYear: number,
): ActivePerformance {
  const active = own.map((value, i) => value - other[i]);
  const root = Math.sqrt(barsPerYear);
  return {
    activeReturn: finiteOrNull(mean(active) * barsPerYear),
    trackingError: finiteOrNull(deviation(active) * root),
    informationRatio: ratio(mean(active) * root, deviation(active)),
  };
}
