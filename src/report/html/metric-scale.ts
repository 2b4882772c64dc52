import { quantile } from "../../math/statistics.js";
import { DIRECTIONS } from "../../research/search/ranking.js";
import type { MetricName } from "../../research/search/results.js";
import { metricColumn } from "../metric-columns.js";
import type { HeatMap } from "./page.js";

export function median(values: readonly (number | null | undefined)[]): number | null {
  const known = Float64Array.from(values.filter((value) => typeof value === "number"));
  return known.length > 0 ? quantile(known.sort(), 0.5) : null;
}

/** A heat map of a metric, in which blue is better than the median cell and orange is worse. */
export function metricMap(metric: MetricName, values: HeatMap["values"]): Omit<HeatMap, "rows" | "columns"> {
  const centre = median(values.flat()) ?? 0;
  return { kind: "heat-map", unit: metricColumn(metric).unit, better: DIRECTIONS[metric], centre, values };
}
