import { InputError } from "../../core/errors.js";
import { median } from "../../math/median.js";
import type { PriceTable } from "./columns.js";

// What a column holds, judged by its values where its heading is not known.

/** Some consecutive rows of each column that holds numbers, by the column's index. */
export type Sample = ReadonlyMap<number, Float64Array>;

export type BarColumns = Partial<Record<"open" | "high" | "low" | "close" | "volume", number>>;

const SAMPLED_ROWS = 120;
/** One symbol's file has no more columns than this. */
const MOST_BAR_COLUMNS = 16;

export function sampleColumns(table: PriceTable, columns: readonly number[]): Sample {
  const count = Math.min(table.rowCount, SAMPLED_ROWS);
  const first = (table.rowCount - count) >> 1;
  const rows = table.select(Array.from({ length: count }, (_, row) => first + row));
  const sample = new Map<number, Float64Array>();
  for (const column of columns) {
    try {
      const values = rows.numbers(column);
      if (values.some(Number.isFinite)) sample.set(column, values);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return sample;
}

/** The median size of the log ratio of `a` to `b`, where `b` is taken `lag` rows earlier. */
function usualRatio(a: Float64Array, b: Float64Array, lag = 0): number {
  return median(a.map((value, row) => Math.abs(Math.log(value / b[row - lag]))).filter(Number.isFinite));
}

/** The share of the rows with values in both columns in which `holds`. */
function share(a: Float64Array, b: Float64Array, holds: (a: number, b: number) => boolean): number {
  const filled = [...a.keys()].filter((row) => !Number.isNaN(a[row] + b[row]));
  return filled.filter((row) => holds(a[row], b[row])).length / filled.length;
}

/** Volumes are large, change from row to row far more than prices do, and are mostly whole. */
export function isVolume(values: Float64Array): boolean {
  const filled = values.filter(Number.isFinite);
  if (filled.length < 5 || filled.some((value) => value < 0) || median(filled) < 100) return false;
  const change = usualRatio(filled, filled, 1);
  // A price wanders off, where a volume comes back.
  const drifts = usualRatio(filled, filled, Math.min(filled.length >> 1, 16)) > 2.5 * change;
  return !drifts && change > (filled.every(Number.isInteger) ? 0.05 : 0.25);
}

/** Returns and changes are often negative. */
export function isChange(values: Float64Array): boolean {
  return values.filter((value) => value < 0).length >= Math.max(2, values.length / 10);
}

const isAbove = (a: Float64Array, b: Float64Array): boolean => share(a, b, (x, y) => x >= y * 0.9999) >= 0.9;

/** Whether a high and a low enclose a price, within a range that a day could have. */
export function encloses(high: Float64Array, low: Float64Array, price: Float64Array): boolean {
  return isAbove(high, price) && isAbove(price, low) && usualRatio(high, low) < 0.5;
}

/** Whether `open` lies far nearer to the previous `close` than the other way round. */
export function followsClose(open: Float64Array, close: Float64Array, isNewestFirst: boolean): boolean {
  const lag = isNewestFirst ? -1 : 1;
  return open.length >= 10 && 2 * usualRatio(open, close, lag) < usualRatio(close, open, lag);
}

/**
 * Finds one symbol's bars among columns. Different symbols can also keep their order, but the distance between
 * them is many days' moves and changes slowly, where a bar's range is new each day. `isLenient` takes any
 * narrow range for a bar's.
 */
export function findBars(sample: Sample, isLenient: boolean, isNewestFirst: boolean): BarColumns | undefined {
  const columns = sample.size > MOST_BAR_COLUMNS ? [] : [...sample];
  let best: { high: number; low: number; inside: (typeof columns)[number][] } | undefined;
  for (const [high, highs] of columns) {
    for (const [low, lows] of columns) {
      if (low === high || !isAbove(highs, lows) || !(usualRatio(highs, lows) > 0)) continue;
      const ranges = highs.map((price, row) => price - lows[row]);
      const range = usualRatio(highs, lows);
      const isDaily = range < 6 * usualRatio(highs, highs, 1) && usualRatio(ranges, ranges, 1) > 0.2;
      if (!isDaily && !(isLenient && range < 0.05)) continue;
      const inside = columns.filter(
        ([at, prices]) => at !== high && at !== low && encloses(highs, lows, prices),
      );
      if (inside.length > (best?.inside.length ?? 0)) best = { high, low, inside };
    }
  }
  if (best === undefined) return undefined;
  const [first, second] = best.inside;
  if (second === undefined) return { high: best.high, low: best.low, close: first[0] };
  const [open, close] = followsClose(second[1], first[1], isNewestFirst) ? [second, first] : [first, second];
  return { open: open[0], high: best.high, low: best.low, close: close[0] };
}

/** Finds an open and a close among columns: the one starts where the other ended. */
export function findOpenAndClose(sample: Sample, isNewestFirst: boolean): BarColumns | undefined {
  const columns = sample.size > MOST_BAR_COLUMNS ? [] : [...sample];
  for (const [open, opens] of columns) {
    const close = columns.find(
      ([at, closes]) =>
        at !== open &&
        followsClose(opens, closes, isNewestFirst) &&
        usualRatio(opens, closes, isNewestFirst ? -1 : 1) < usualRatio(closes, closes, 1),
    );
    if (close && opens.length >= 20) return { open, close: close[0] };
  }
  return undefined;
}
