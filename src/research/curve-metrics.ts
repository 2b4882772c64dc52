import type { Activity } from "../analytics/activity.js";
import { type Performance, performanceOf } from "../analytics/metrics.js";
import {
  findSharedDays,
  type RelativePerformance,
  relativePerformance,
} from "../analytics/relative-performance.js";
import type { TradeStatistics } from "../analytics/round-trips.js";
import type { Settings } from "./settings.js";

/** The relative ones are there when the run has a benchmark. */
export type Metrics = Performance &
  Activity &
  TradeStatistics &
  Partial<RelativePerformance> & {
    /** The internal rate of return, a year. */
    readonly moneyWeightedReturn: number | null;
  };

/** The metrics of an equity curve that starts at `firstIndex`. */
export function curveMetrics(
  equity: Float64Array,
  settings: Settings,
  firstIndex: number,
): Performance & Partial<RelativePerformance> {
  const { barsPerYear, benchmarkLevels } = settings;
  const rates = settings.riskFreeRates.subarray(firstIndex);
  const performance = performanceOf(equity, rates, barsPerYear);
  if (!benchmarkLevels) return performance;
  const benchmark = benchmarkLevels.subarray(firstIndex, firstIndex + equity.length);
  const shared = findSharedDays(benchmark, rates, barsPerYear);
  return { ...performance, ...relativePerformance(equity, benchmark, shared) };
}
