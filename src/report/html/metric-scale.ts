import { medianOrNull } from "../../math/median.js";
import { DIRECTIONS } from "../../research/search/ranking.js";
import type { MetricName } from "../../research/search/results.js";
import { metricColumn } from "../metric-columns.js";
import type { HeatMap } from "./page.js";

/** A heat map of a metric, in which blue is better than the median cell and orange is worse. */
export function metricMap(metric: MetricName, values: HeatMap["values"]): Omit<HeatMap, "rows" | "columns"> {
  const centre = medianOrNull(values.flat()) ?? 0;
  return { kind: "heat-map", unit: metricColumn(metric).unit, better: DIRECTIONS[metric], centre, values };
}
