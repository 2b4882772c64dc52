import { PARTS } from "../../analytics/significance/cross-validation.js";
import { type Day, indexFrom, indexUpTo, parseDay } from "../../data/day.js";
import type { BacktestResult } from "../result.js";
import type { CurveSketch, DateRange, MetricName } from "./results.js";

// A search keeps these few figures of each run in place of its daily curves.

const POINTS = 120;

/** Each metric within each of the run's `PARTS` consecutive parts. Those that no part has are left out. */
export type PartMetrics = Readonly<Partial<Record<MetricName, readonly (number | null)[]>>>;

/** Evenly spaced calendar days, with the first and the last. */
export function sketchDays({ from, to }: DateRange): Day[] {
  const [first, last] = [parseDay(from), parseDay(to)];
  const steps = Math.min(POINTS, last - first);
  const days = [first];
  for (let step = 1; step <= steps; step++) days.push(first + Math.round((step * (last - first)) / steps));
  return days;
}

/** At the last close on or before each of `sketchDays`. */
export function sketchCurve(result: BacktestResult, range: DateRange): CurveSketch {
  const { unitValue, records } = result;
  const { days } = records.market;
  const sampled = sketchDays(range);
  const first = indexFrom(days, sampled[0]);
  return sampled
    .map((day) => Math.max(indexUpTo(days, day) - first, 0))
    .filter((at) => at < unitValue.length)
    .map((at) => Math.round((1e4 * unitValue[at]) / unitValue[0]) / 1e4);
}

export function measureParts(result: BacktestResult, dates: readonly string[]): PartMetrics {
  const { records } = result;
  const first = records.market.dates.indexOf(dates[0]);
  const edge = (part: number): number => first + Math.round((part * (dates.length - 1)) / PARTS);
  const parts = records.measure(
    Array.from({ length: PARTS }, (_, part) => ({ firstIndex: edge(part) + 1, lastIndex: edge(part + 1) })),
  );
  const shorten = (value?: number | null): number | null =>
    typeof value === "number" ? Number(value.toPrecision(6)) : null;
  const columns = (Object.keys(parts[0]) as MetricName[]).map(
    (name) => [name, parts.map((metrics) => shorten(metrics[name]))] as const,
  );
  return Object.fromEntries(columns.filter(([, values]) => values.some((value) => value !== null)));
}
