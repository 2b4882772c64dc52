import type { ChartUnit } from "../core/chart.js";
import type { Metrics } from "../research/result.js";
import type { MetricName } from "../research/search/results.js";
import { formatNumber, formatPercent } from "./format.js";

/** How a metric is shown, in the terminal and on the page alike. */
export interface MetricColumn {
  readonly key: MetricName;
  readonly title: string;
  readonly unit: ChartUnit;
  readonly format: (value: number | null | undefined) => string;
}

const STYLES: Record<MetricName, readonly [title: string, unit: ChartUnit, digits: number]> = {
  totalReturn: ["Return", "percent", 1],
  cagr: ["CAGR", "percent", 1],
  volatility: ["Volatility", "percent", 1],
  sharpe: ["Sharpe", "number", 2],
  maxDrawdown: ["Drawdown", "percent", 1],
  turnover: ["Turnover/y", "percent", 0],
  costs: ["Costs/y", "percent", 2],
  annualReturn: ["Mean return/y", "percent", 1],
  sortino: ["Sortino", "number", 2],
  calmar: ["Calmar", "number", 2],
  maxDrawdownBars: ["Drawdown days", "number", 0],
  valueAtRisk: ["Value at risk", "percent", 2],
  expectedShortfall: ["Expected shortfall", "percent", 2],
  averageNetValue: ["Mean net value", "number", 2],
  effectiveAssets: ["Effective assets", "number", 1],
  allocationStability: ["Stability", "percent", 1],
  costsPaid: ["Costs paid", "number", 0],
  moneyWeightedReturn: ["Money-weighted/y", "percent", 1],
  meanCash: ["Mean cash", "percent", 1],
  meanExposure: ["Mean exposure", "percent", 1],
  roundTrips: ["Round trips", "number", 0],
  winRate: ["Win rate", "percent", 1],
  profitFactor: ["Profit factor", "number", 2],
  meanWin: ["Mean win", "percent", 1],
  meanLoss: ["Mean loss", "percent", 1],
  meanBarsHeld: ["Bars held", "number", 1],
  alpha: ["Alpha", "percent", 1],
  beta: ["Beta", "number", 2],
  trackingError: ["Tracking error", "percent", 1],
  informationRatio: ["Information ratio", "number", 2],
};

const MAIN: readonly MetricName[] = [
  "totalReturn",
  "cagr",
  "volatility",
  "sharpe",
  "maxDrawdown",
  "turnover",
  "costs",
];

export function metricColumn(key: MetricName): MetricColumn {
  const [title, unit, digits] = STYLES[key];
  const format = unit === "percent" ? formatPercent : formatNumber;
  return { key, title, unit, format: (value) => format(value, digits) };
}

export function metricColumns(...keys: MetricName[]): MetricColumn[] {
  return [...new Set(keys)].map(metricColumn);
}

/** The usual columns, and then those of `more` that are not among them. */
export function mainColumns(...more: MetricName[]): MetricColumn[] {
  return metricColumns(...MAIN, ...more);
}

export const ROUND_TRIP_METRICS: readonly MetricColumn[] = metricColumns(
  "roundTrips",
  "winRate",
  "profitFactor",
  "meanWin",
  "meanLoss",
  "meanBarsHeld",
);

export function columnTitles(columns: readonly MetricColumn[]): string[] {
  return columns.map(({ title }) => title);
}

/** What a reader looks at first, in a table that is ranked by `metric`. */
export function decidingTitles(metric: MetricName): string[] {
  return columnTitles(metricColumns(metric, "totalReturn", "maxDrawdown"));
}

export function metricCells(metrics: Partial<Metrics>, columns: readonly MetricColumn[]): string[] {
  return columns.map(({ key, format }) => format(metrics[key]));
}
