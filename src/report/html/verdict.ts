import type { Comparison } from "../../research/compare.js";
import { comparisonNotes, METRIC_COLUMNS, type MetricColumn } from "../comparison-table.js";
import { formatNumber, formatPercent } from "../format.js";
import { type Curve, curvesOf } from "./curves.js";
import type { Block, Section, Table } from "./page.js";

const whole = (value: number | null | undefined): string => formatNumber(value, 0);

const FURTHER_COLUMNS: readonly MetricColumn[] = [
  { key: "annualReturn", title: "Mean return/y", format: formatPercent },
  { key: "sortino", title: "Sortino", format: formatNumber },
  { key: "calmar", title: "Calmar", format: formatNumber },
  { key: "maxDrawdownBars", title: "Drawdown days", format: whole },
  { key: "averageNetValue", title: "Mean net value", format: formatNumber },
  { key: "effectiveAssets", title: "Effective assets", format: (value) => formatNumber(value, 1) },
  { key: "allocationStability", title: "Stability", format: formatPercent },
  { key: "costsPaid", title: "Costs paid", format: whole },
];

const RELATIVE_COLUMNS: readonly MetricColumn[] = [
  { key: "alpha", title: "Alpha", format: formatPercent },
  { key: "beta", title: "Beta", format: formatNumber },
  { key: "trackingError", title: "Tracking error", format: formatPercent },
  { key: "informationRatio", title: "Information ratio", format: formatNumber },
];

function metricTable(title: string, curves: readonly Curve[], columns: readonly MetricColumn[]): Table {
  return {
    kind: "table",
    title,
    header: ["Portfolio", ...columns.map((column) => column.title)],
    rows: curves.map(({ name, metrics }) => [
      name,
      ...columns.map(({ key, format }) => format(metrics[key])),
    ]),
    colours: curves.map(({ colour }) => colour),
  };
}

export function notesBlocks(notes: readonly string[]): Block[] {
  return notes.length > 0 ? [{ kind: "notes", title: "What qualifies this result", notes }] : [];
}

/** The metrics that the verdict leaves out. */
export function furtherMetrics(comparison: Comparison): Block {
  const curves = curvesOf(comparison);
  const further = metricTable("More figures", curves, FURTHER_COLUMNS);
  if (!("beta" in curves[0].metrics)) return further;
  return { kind: "tabs", tabs: [further, metricTable("Against the benchmark", curves, RELATIVE_COLUMNS)] };
}

export function verdictSection(comparison: Comparison): Section {
  const table = metricTable("Net of costs", curvesOf(comparison), METRIC_COLUMNS);
  return { title: "Verdict", blocks: [table, ...notesBlocks(comparisonNotes(comparison))] };
}
