import { InputError } from "../math/errors.js";
import { deviation, mean } from "../math/statistics.js";

// Each indicator takes a window, oldest first, and gives its value at the end: NaN if the window is too short.

function isLongEnough(values: ArrayLike<number>, bars: number): boolean {
  if (Number.isInteger(bars) && bars >= 1) return values.length >= bars;
  throw new InputError(`An indicator's length is ${bars}, but must be a whole number of at least 1.`);
}

/** Starts from the mean of the first `bars` values, then moves `rate` of the way to each later one. */
function smooth(values: ArrayLike<number>, bars: number, rate: number): number {
  if (!isLongEnough(values, bars)) return Number.NaN;
  let average = 0;
  for (let i = 0; i < values.length; i++)
    average += i < bars ? values[i] / bars : rate * (values[i] - average);
  return average;
}

/** The mean of the last `bars` values. */
export function sma(values: ArrayLike<number>, bars: number = values.length || 1): number {
  return isLongEnough(values, bars) ? mean(new Float64Array(values).subarray(-bars)) : Number.NaN;
}

/** The exponential moving average at the rate 2 ÷ (`bars` + 1). It settles on a window a few times `bars` long. */
export function ema(values: ArrayLike<number>, bars: number): number {
  return smooth(values, bars, 2 / (bars + 1));
}

/** Wilder's relative strength index, from 0 to 100; 50 for a flat price. Needs `bars` + 1 closes. */
export function rsi(closes: ArrayLike<number>, bars = 14): number {
  const changes = new Float64Array(closes).subarray(1).map((close, i) => close - closes[i]);
  const gains = changes.map((change) => Math.max(change, 0));
  const movement = smooth(changes.map(Math.abs), bars, 1 / bars);
  return movement === 0 ? 50 : (100 * smooth(gains, bars, 1 / bars)) / movement;
}

/** Wilder's average true range, in the units of the prices. Needs `bars` + 1 bars, as from `history.ohlcv`. */
export function atr(
  { high, low, close }: Record<"high" | "low" | "close", ArrayLike<number>>,
  bars = 14,
): number {
  const ranges = new Float64Array(Math.max(close.length - 1, 0)).map(
    (_, i) => Math.max(high[i + 1], close[i]) - Math.min(low[i + 1], close[i]),
  );
  return smooth(ranges, bars, 1 / bars);
}

/** How many sample deviations the last value is above the mean of the last `bars`; 0 if they are all equal. */
export function zScore(values: ArrayLike<number>, bars: number = values.length || 1): number {
  if (!isLongEnough(values, bars)) return Number.NaN;
  const window = new Float64Array(values).subarray(-bars);
  return window.every((value) => value === window[0])
    ? 0
    : (window[bars - 1] - mean(window)) / deviation(window);
}
