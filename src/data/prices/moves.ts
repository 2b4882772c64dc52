import { median } from "../../math/median.js";
import { clamp } from "../../math/statistics.js";
import type { Bars } from "../market.js";

// What the bars around a day say about its move. Moves are log returns.

export type Trading = Pick<Bars, "days" | "close" | "open" | "high" | "low" | "volume">;

const SURROUNDING_BARS = 20;
const NEIGHBOURING_BARS = 4;
/** Turns a mean absolute move, less its largest few, into a standard deviation. */
const TO_DEVIATION = 1.4;

/** The log return into a bar. */
export function moveInto(close: Float64Array, bar: number): number {
  return Math.log(close[bar] / close[bar - 1]);
}

/**
 * The standard deviation of a move into this bar, judged by the other moves around it. It is larger in a
 * turbulent week, and after a long halt. NaN where there are no others.
 */
export function usualMove({ days, close }: Trading, bar: number): number {
  const deviation = Math.max(
    trimmedDeviation(close, bar, SURROUNDING_BARS, 2),
    trimmedDeviation(close, bar, NEIGHBOURING_BARS, 1),
  );
  const [first, last] = [
    Math.max(bar - SURROUNDING_BARS, 0),
    Math.min(bar + SURROUNDING_BARS, close.length - 1),
  ];
  const wait = days[bar] - days[bar - 1];
  const usualWait = (days[last] - days[first] - wait) / (last - first - 1);
  return deviation * Math.sqrt(Math.max(1, wait / Math.max(5, 2 * usualWait)));
}

/** Leaves out the largest `outliers` moves (1 or 2), which may be other splits, unless few would be left. */
function trimmedDeviation(close: Float64Array, bar: number, reach: number, outliers: number): number {
  let total = 0;
  let count = 0;
  let largest = 0;
  let second = 0;
  for (let other = Math.max(bar - reach, 1); other <= bar + reach && other < close.length; other++) {
    if (other === bar) continue;
    const size = Math.abs(moveInto(close, other));
    total += size;
    count++;
    second = Math.max(second, Math.min(size, largest));
    largest = Math.max(largest, size);
  }
  const dropped = Math.min(outliers, count >> 2);
  const kept = total - (dropped > 0 ? largest : 0) - (dropped > 1 ? second : 0);
  return (TO_DEVIATION * Math.max(kept, 0)) / (count - dropped);
}

/**
 * Whether a move of this size into the bar came with a burst of trading or a wide range, as a split does not.
 * `doubt` multiplies the burst that it takes.
 */
export function showsTrading(
  { close, high, low, volume }: Trading,
  bar: number,
  size: number,
  doubt = 1,
): boolean {
  const usual = (measure: (bar: number) => number): number =>
    median(Array.from({ length: Math.min(bar, SURROUNDING_BARS) }, (_, back) => measure(bar - 1 - back)));
  if (high && low) {
    const range = (at: number): number => Math.log(high[at] / low[at]);
    if (range(bar) >= size / 5 && range(bar) >= 2 * usual(range)) return true;
  }
  if (!volume?.[bar]) return false;
  // A split multiplies either the shares traded or, where a vendor has adjusted those, their value. News multiplies both.
  const burst = Math.min(
    volume[bar] / usual((at) => volume[at]),
    (volume[bar] * close[bar]) / usual((at) => volume[at] * close[at]),
  );
  return burst >= doubt * clamp(1 + 2.5 * size, 1.5, 3);
}

/** The bar within `reach` of another into which the closes clearly make this move; −1 if there is none. */
export function findMove(bars: Trading, near: number, reach: number, move: number): number {
  const { close } = bars;
  for (let bar = Math.max(near - reach, 1); bar <= near + reach && bar < close.length; bar++) {
    if (Math.abs(moveInto(close, bar) - move) > Math.min(Math.abs(move) / 4, 0.2)) continue;
    if (Math.abs(move) > 6 * (usualMove(bars, bar) || 0) && !showsTrading(bars, bar, Math.abs(move)))
      return bar;
  }
  return -1;
}

/** Half a unit of a price's last decimal, and at most half a cent. */
export function roundingError(price: number): number {
  let scale = 100;
  while (scale < 1e9 && Math.abs(price * scale - Math.round(price * scale)) > 1e-3) scale *= 10;
  return 0.5 / scale;
}
