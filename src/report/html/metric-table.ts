import type { Metrics } from "../../research/result.js";
import { METRIC_COLUMNS, type MetricColumn } from "../comparison-table.js";
import { formatNumber, formatPercent } from "../format.js";
import type { Colour, Table, Unit } from "./page.js";

const whole = (value: number | null | undefined): string => formatNumber(value, 0);

export const FURTHER_COLUMNS: readonly MetricColumn[] = [
  { key: "annualReturn", title: "Mean return/y", format: formatPercent },
  { key: "sortino", title: "Sortino", format: formatNumber },
  { key: "calmar", title: "Calmar", format: formatNumber },
  { key: "maxDrawdownBars", title: "Drawdown days", format: whole },
  { key: "averageNetValue", title: "Mean net value", format: formatNumber },
  { key: "effectiveAssets", title: "Effective assets", format: (value) => formatNumber(value, 1) },
  { key: "allocationStability", title: "Stability", format: formatPercent },
  { key: "costsPaid", title: "Costs paid", format: whole },
];

export const BENCHMARK_COLUMNS: readonly MetricColumn[] = [
  { key: "alpha", title: "Alpha", format: formatPercent },
  { key: "beta", title: "Beta", format: formatNumber },
  { key: "trackingError", title: "Tracking error", format: formatPercent },
  { key: "informationRatio", title: "Information ratio", format: formatNumber },
];

export function columnOf(metric: keyof Metrics): MetricColumn & { readonly unit: Unit } {
  const [column] = [...METRIC_COLUMNS, ...FURTHER_COLUMNS, ...BENCHMARK_COLUMNS].filter(
    ({ key }) => key === metric,
  );
  return { ...column, unit: column.format(1).endsWith("%") ? "percent" : "number" };
}

/** The main columns, and the metric that a search went by. */
export function columnsWith(metric: keyof Metrics): readonly MetricColumn[] {
  return METRIC_COLUMNS.some(({ key }) => key === metric)
    ? METRIC_COLUMNS
    : [...METRIC_COLUMNS, columnOf(metric)];
}

export function metricCells(metrics: Partial<Metrics>, columns: readonly MetricColumn[]): string[] {
  return columns.map(({ key, format }) => format(metrics[key]));
}

/** A portfolio without a colour has that of its place. */
export function metricTable(
  title: string,
  portfolios: readonly { name: string; metrics: Partial<Metrics>; colour?: Colour }[],
  columns: readonly MetricColumn[],
): Table {
  return {
    kind: "table",
    title,
    header: ["Portfolio", ...columns.map((column) => column.title)],
    rows: portfolios.map(({ name, metrics }) => [name, ...metricCells(metrics, columns)]),
    colours: portfolios.map(({ colour }, place) => colour ?? place),
  };
}
