import * as z from "zod";
import { count } from "../core/options.js";
import type { History } from "../market/history.js";

/** A series of the data folder as a model's input: its level, or its change over `changeBars` trading days. */
export interface SeriesInput {
  readonly series: string;
  readonly changeBars?: number;
}

export const seriesInputSchema: z.ZodType<SeriesInput> = z.strictObject({
  series: z.string(),
  changeBars: count().optional(),
});

/** The input as it was known on each of the last `days` trading days; NaN where it was not known yet. */
export function readSeries(
  history: History,
  { series, changeBars = 0 }: SeriesInput,
  days: number,
): Float64Array {
  const levels = history.alignedSeries(series, days + changeBars);
  if (changeBars === 0) return levels;
  const first = levels.length - days;
  return new Float64Array(days).map((_, day) => levels[first + day] - levels[first + day - changeBars]);
}
