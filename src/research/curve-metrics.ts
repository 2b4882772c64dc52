import { type Activity, measureActivity } from "../analytics/activity.js";
import { type Performance, performanceOf } from "../analytics/metrics.js";
import { moneyWeightedReturn } from "../analytics/money-weighted.js";
import {
  findSharedDays,
  type RelativePerformance,
  relativePerformance,
} from "../analytics/relative-performance.js";
import { measureTrades, type TradeStatistics } from "../analytics/round-trips.js";
import type { Curves } from "../engine/journal/account-curves.js";
import type { Run } from "../engine/run.js";
import type { Settings } from "./settings.js";
import type { Span } from "./span.js";

/** The relative ones are there when the run has a benchmark. */
export type Metrics = Performance &
  Activity &
  TradeStatistics &
  Partial<RelativePerformance> & {
    /** The internal rate of return, a year. */
    readonly moneyWeightedReturn: number | null;
  };

/** The metrics of curves that start at the calendar index `start`. Only the rebalances and round trips of `span` count. */
export function measureRun(
  { journal, broker }: Run,
  settings: Settings,
  curves: Curves,
  start: number,
  { firstIndex, lastIndex }: Span = { firstIndex: 0, lastIndex: Infinity },
): Metrics {
  const { market, barsPerYear } = settings;
  const { equity, deposits, unitValue } = curves;
  const [initial, final] = [equity[0] - deposits[0], equity[equity.length - 1]];
  return {
    ...curveMetrics(unitValue, settings, start),
    moneyWeightedReturn: moneyWeightedReturn(initial, deposits, final, barsPerYear),
    ...measureActivity(curves, journal.targets.rebalances(firstIndex, lastIndex), barsPerYear),
    ...measureTrades(broker.ledger.positions, market, firstIndex, lastIndex),
  };
}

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
