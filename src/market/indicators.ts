import { InputError } from "../core/errors.js";
import { averageTrueRange, exponentialAverage, type Ranges, relativeStrength, sumFrom } from "./smoothing.js";

// Each indicator takes a window, oldest first, and gives its value at the end: NaN if the window is too short.

function isLongEnough(values: ArrayLike<number>, bars: number): boolean {
  if (Number.isInteger(bars) && bars >= 1) return values.length >= bars;
  throw new InputError(`An indicator's length is ${bars}, but must be a whole number of at least 1.`);
}

/** The mean of the last `bars` values. */
export function sma(values: ArrayLike<number>, bars: number = values.length || 1): number {
  if (!isLongEnough(values, bars)) return Number.NaN;
  const end = values.length;
  let flat = 1;
  while (flat < bars && values[end - 1 - flat] === values[end - 1]) flat++;
  return flat === bars ? values[end - 1] : sumFrom(values, end - bars, end) / bars;
}

/** The exponential moving average at the rate 2 ÷ (`bars` + 1). It settles on a window a few times `bars` long. */
export function ema(values: ArrayLike<number>, bars: number): number {
  return isLongEnough(values, bars) ? exponentialAverage(values, bars) : Number.NaN;
}

/** Wilder's relative strength index, from 0 to 100; 50 for a flat price. Needs `bars` + 1 closes. */
export function rsi(closes: ArrayLike<number>, bars = 14): number {
  return isLongEnough(closes, bars) ? 100 * relativeStrength(closes, bars) : Number.NaN;
}

/** Wilder's average true range, in the units of the prices. Needs `bars` + 1 bars, as from `history.ohlcv`. */
export function atr(prices: Ranges, bars = 14): number {
  return isLongEnough(prices.close, bars) ? averageTrueRange(prices, bars) : Number.NaN;
}

/** The sample standard deviation of the last `bars` values; exactly 0 if they are all equal. Needs at least two. */
export function deviation(values: ArrayLike<number>, bars: number = values.length || 1): number {
  if (!isLongEnough(values, bars)) return Number.NaN;
  const mean = sma(values, bars);
  let squares = 0;
  for (let bar = values.length - bars; bar < values.length; bar++) squares += (values[bar] - mean) ** 2;
  return Math.sqrt(squares / (bars - 1));
}

/** How many sample deviations the last value is above the mean of the last `bars`; 0 if they are all equal. */
export function zScore(values: ArrayLike<number>, bars: number = values.length || 1): number {
  const distance = values[values.length - 1] - sma(values, bars);
  return distance === 0 ? 0 : distance / deviation(values, bars);
}
