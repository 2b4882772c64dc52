import type { Metrics } from "../../research/result.js";
import type { MetricName } from "../../research/search/results.js";
import { columnTitles, decidingTitles, type MetricColumn, metricCells } from "../metric-columns.js";
import type { Colour, Table } from "./page.js";

/** A portfolio without a colour has that of its place. */
export function metricTable(
  title: string,
  portfolios: readonly { name: string; metrics: Partial<Metrics>; colour?: Colour }[],
  columns: readonly MetricColumn[],
  metric: MetricName = "sharpe",
): Table {
  return {
    kind: "table",
    title,
    header: ["Portfolio", ...columnTitles(columns)],
    rows: portfolios.map(({ name, metrics }) => [name, ...metricCells(metrics, columns)]),
    deciding: decidingTitles(metric),
    colours: portfolios.map(({ colour }, place) => colour ?? place),
  };
}
