import { InputError } from "../../core/errors.js";
import type { Metrics } from "../result.js";
import type { MetricName } from "./results.js";

/** 1 where more is better, and −1 where less is. A drawdown is negative. */
export const DIRECTIONS = {
  sharpe: 1,
  sortino: 1,
  calmar: 1,
  cagr: 1,
  totalReturn: 1,
  annualReturn: 1,
  averageNetValue: 1,
  maxDrawdown: 1,
  maxDrawdownBars: -1,
  valueAtRisk: 1,
  expectedShortfall: 1,
  volatility: -1,
  turnover: -1,
  costs: -1,
  costsPaid: -1,
  allocationStability: 1,
  effectiveAssets: 1,
  moneyWeightedReturn: 1,
  meanCash: -1,
  meanExposure: -1,
  roundTrips: 1,
  winRate: 1,
  profitFactor: 1,
  meanWin: 1,
  meanLoss: 1,
  meanBarsHeld: -1,
  alpha: 1,
  beta: -1,
  trackingError: -1,
  informationRatio: 1,
} satisfies Record<MetricName, 1 | -1>;

export const METRIC_NAMES = Object.keys(DIRECTIONS) as MetricName[];

const RELATIVE: readonly MetricName[] = ["alpha", "beta", "trackingError", "informationRatio"];

export function checkMetric(metric: MetricName, benchmark: string | undefined): void {
  if (benchmark === undefined && RELATIVE.includes(metric)) {
    throw new InputError(`The metric ${metric} needs a benchmark (--benchmark).`);
  }
}

/** Higher is better. Null where the metric is undefined, and lowest of all where the equity ran out. */
export function merit(metrics: Metrics, metric: MetricName): number | null {
  if ((metrics.totalReturn ?? 0) <= -1) return -Number.MAX_VALUE;
  const value = metrics[metric] ?? null;
  return value === null ? null : value * DIRECTIONS[metric];
}

/** The best first. Equals keep their order, and a run without the metric comes before only the ruined. */
export function sortByMetric<Run extends { readonly metrics: Metrics }>(
  runs: readonly Run[],
  metric: MetricName,
): Run[] {
  const meritOf = ({ metrics }: Run): number => merit(metrics, metric) ?? -Number.MAX_VALUE / 2;
  return runs.toSorted((a, b) => meritOf(b) - meritOf(a));
}
