import { gainShare, smooth } from "./signals/kernels/smooth.js";

// The averages behind signals, the indicators and the forecasters' factors. Those that take a `column` return their
// value at the last bar, and write their value at every bar into it. Values that need more bars are NaN.

/** The sum from `start` up to but not including `end`. Four running totals keep the processor busy. */
export function sumFrom(values: ArrayLike<number>, start: number, end: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = start;
  for (; at + 3 < end; at += 4) {
    a += values[at];
    b += values[at + 1];
    c += values[at + 2];
    d += values[at + 3];
  }
  for (; at < end; at++) a += values[at];
  return a + b + (c + d);
}

export function exponentialAverage(values: ArrayLike<number>, bars: number, column?: Float64Array): number {
  const rate = 2 / (bars + 1);
  let average = 0;
  for (let bar = 0; bar < values.length; bar++) {
    average = smooth(average, values[bar], bar, bars, rate);
    if (column) column[bar] = average;
  }
  column?.fill(Number.NaN, 0, bars - 1);
  return values.length < bars ? Number.NaN : average;
}

/** Wilder's: the share of the average move that is gains, from 0 to 1. It is ½ for a flat price. */
export function relativeStrength(closes: ArrayLike<number>, bars: number, column?: Float64Array): number {
  const rate = 1 / bars;
  let gain = 0;
  let movement = 0;
  for (let bar = 1; bar < closes.length; bar++) {
    const change = closes[bar] - closes[bar - 1];
    const size = Math.abs(change);
    gain = smooth(gain, (size + change) / 2, bar - 1, bars, rate);
    movement = smooth(movement, size, bar - 1, bars, rate);
    if (column) column[bar] = gainShare(gain, movement);
  }
  column?.fill(Number.NaN, 0, bars);
  return closes.length <= bars ? Number.NaN : gainShare(gain, movement);
}

export type Ranges = Readonly<Record<"high" | "low" | "close", ArrayLike<number>>>;

/** Wilder's, in the units of the prices. */
export function averageTrueRange({ high, low, close }: Ranges, bars: number, column?: Float64Array): number {
  const rate = 1 / bars;
  let average = 0;
  for (let bar = 1; bar < close.length; bar++) {
    const range = Math.max(high[bar], close[bar - 1]) - Math.min(low[bar], close[bar - 1]);
    average = smooth(average, range, bar - 1, bars, rate);
    if (column) column[bar] = average;
  }
  column?.fill(Number.NaN, 0, bars);
  return close.length <= bars ? Number.NaN : average;
}
