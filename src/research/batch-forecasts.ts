import type { Forecasts } from "../analytics/alphas/forecasts.js";
import { type InsightBatch, NO_VERSUS } from "../engine/insights/insight-batch.js";
import { median } from "../math/median.js";

/**
 * An update's insights as one forecast for each symbol. An expected return counts by the bar, so that horizons compare.
 * A relative view counts for its symbol and against its `versus`. A symbol that the alpha passed over counts as 0.
 */
export function toForecasts(batch: InsightBatch): Forecasts {
  const { origin, columns } = batch;
  const { index, updateBars } = origin;
  const neutralIds = batch.listNeutral();
  const { ids, versus, score, expectedReturn } = columns;
  const horizons = columns.horizonBars?.map((bars) => bars || updateBars);
  const horizonBars = horizons?.length ? Math.round(median(horizons)) : updateBars;
  if (score && !expectedReturn && !versus && neutralIds.length === 0)
    return { index, ids, values: score, horizonBars };
  const values = new Float64Array(ids.length + neutralIds.length);
  for (let row = 0; row < ids.length; row++) {
    values[row] = score?.[row] || (expectedReturn?.[row] || 0) / (horizons?.[row] ?? updateBars);
  }
  if (!versus) {
    const all = new Int32Array(values.length);
    all.set(ids);
    all.set(neutralIds, ids.length);
    return { index, ids: all, values, horizonBars };
  }
  const net = new Map<number, number>();
  ids.forEach((id, row) => {
    net.set(id, (net.get(id) ?? 0) + values[row]);
    if (versus[row] !== NO_VERSUS) net.set(versus[row], (net.get(versus[row]) ?? 0) - values[row]);
  });
  return { index, ids: Int32Array.from(net.keys()), values: Float64Array.from(net.values()), horizonBars };
}
