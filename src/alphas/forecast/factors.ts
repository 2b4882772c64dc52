import type { ForecastTarget } from "../../learn/forecaster.js";
import type { History } from "../../market/history.js";
import type { Ohlcv } from "../../market/period-bars.js";
import { averageTrueRange, exponentialAverage, relativeStrength } from "../../market/smoothing.js";
import { mean } from "../../math/statistics.js";

/** What a factor is computed from. */
export interface FactorSource {
  readonly bars: Ohlcv;
  /** The first bar whose value is wanted, which is at least the factor's `lookbackBars`. */
  readonly first: number;
  /** As long as the bars, for working in. */
  readonly spare: Float64Array;
  readonly history: History;
  readonly symbol: string;
}

/** A factor as a whole column, which is far quicker than taking an indicator of each bar's window. */
export interface FactorColumn {
  readonly name: string;
  /** How many of the first bars have no settled value. */
  readonly lookbackBars: number;
  /** What is forecast: the mean over the horizon, or the value at its end. */
  readonly target: ForecastTarget["kind"];
  /** Writes each bar's value, from that bar and earlier ones, or NaN where there is none. */
  write(out: Float64Array, source: FactorSource): void;
}

/** After this many bars, the slowest exponential average has forgotten all but 0.1% of where it began. */
const SETTLING_BARS = 100;

// Each of these has a loop of its own, which is several times as fast as one that calls a function for each bar.
// They write from bar `first` on into `out`, since a new vector costs more than the arithmetic on it.

/** `values` ÷ `base` as it was `lag` bars before, less 1. */
function change(
  out: Float64Array,
  values: Float64Array,
  base: Float64Array,
  first: number,
  lag = 0,
): Float64Array {
  for (let bar = first; bar < values.length; bar++) out[bar] = values[bar] / base[bar - lag] - 1;
  return out;
}

/** Each window is summed afresh, so its mean is the same whatever came before it. Four at once share their reads. */
function rollingMean(out: Float64Array, values: Float64Array, bars: number, first: number): Float64Array {
  let last = first;
  for (; last + 3 < values.length; last += 4) {
    const start = last + 1 - bars;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    let oldest = values[start];
    let second = values[start + 1];
    let third = values[start + 2];
    for (let bar = start + 3; bar <= last + 3; bar++) {
      const newest = values[bar];
      a += oldest;
      b += second;
      c += third;
      d += newest;
      oldest = second;
      second = third;
      third = newest;
    }
    out[last] = a / bars;
    out[last + 1] = b / bars;
    out[last + 2] = c / bars;
    out[last + 3] = d / bars;
  }
  for (; last < values.length; last++) out[last] = mean(values.subarray(last + 1 - bars, last + 1));
  return out;
}

/** `means` may be `out`. */
function rollingDeviation(
  out: Float64Array,
  values: Float64Array,
  means: Float64Array,
  bars: number,
  first: number,
): Float64Array {
  for (let last = first; last < values.length; last++) {
    let squares = 0;
    for (let bar = last + 1 - bars, centre = means[last]; bar <= last; bar++) {
      const distance = values[bar] - centre;
      squares += distance * distance;
    }
    out[last] = Math.sqrt(squares / (bars - 1));
  }
  return out;
}

function logOverMean(out: Float64Array, values: Float64Array, bars: number, first: number): void {
  rollingMean(out, values, bars, first);
  for (let bar = first; bar < values.length; bar++) out[bar] = Math.log(values[bar] / out[bar]);
}

function tradedValue(out: Float64Array, { bars: { close, volume }, first, spare }: FactorSource): void {
  for (let bar = 0; bar < close.length; bar++) spare[bar] = close[bar] * volume[bar];
  logOverMean(out, spare, 60, first);
}

function atrOverClose(out: Float64Array, { bars, first }: FactorSource): void {
  const { close } = bars;
  averageTrueRange(bars, 14, out);
  for (let bar = first; bar < close.length; bar++) out[bar] /= close[bar];
}

function returnDeviation(out: Float64Array, { bars: { close }, first, spare }: FactorSource): void {
  const returns = change(spare, close, close, first - 19, 1);
  rollingDeviation(out, returns, rollingMean(out, returns, 20, first), 20, first);
}

function macd(out: Float64Array, { bars: { close }, first, spare }: FactorSource): void {
  exponentialAverage(close, 12, out);
  exponentialAverage(close, 26, spare);
  change(out, out, spare, first);
}

function bollinger(out: Float64Array, { bars: { close }, first, spare }: FactorSource): void {
  const means = rollingMean(out, close, 20, first);
  const deviations = rollingDeviation(spare, close, means, 20, first);
  for (let bar = first; bar < close.length; bar++) {
    const isFlat = deviations[bar] < 1e-12 * close[bar];
    out[bar] = isFlat ? 0 : (close[bar] - means[bar]) / deviations[bar];
  }
}

function overEarlierClose(price: "open" | "high" | "low" | "close", lag: number): FactorColumn["write"] {
  return (out, { bars, first }) => change(out, bars[price], bars.close, first, lag);
}

function overMeanClose(bars: number): FactorColumn["write"] {
  return (out, { bars: { close }, first }) => change(out, close, rollingMean(out, close, bars, first), first);
}

/** The bar itself, then standard measures of scale, volatility, trend and momentum. All are ratios. */
export const STANDARD_FACTORS: readonly FactorColumn[] = [
  { name: "open", lookbackBars: 1, target: "mean", write: overEarlierClose("open", 1) },
  { name: "high", lookbackBars: 1, target: "mean", write: overEarlierClose("high", 1) },
  { name: "low", lookbackBars: 1, target: "mean", write: overEarlierClose("low", 1) },
  { name: "close", lookbackBars: 1, target: "mean", write: overEarlierClose("close", 1) },
  {
    name: "volume",
    lookbackBars: 19,
    target: "mean",
    write: (out, { bars, first }) => logOverMean(out, bars.volume, 20, first),
  },
  { name: "traded-value", lookbackBars: 59, target: "mean", write: tradedValue },
  { name: "atr", lookbackBars: SETTLING_BARS, target: "last", write: atrOverClose },
  { name: "deviation", lookbackBars: 20, target: "last", write: returnDeviation },
  { name: "sma-5", lookbackBars: 4, target: "last", write: overMeanClose(5) },
  { name: "sma-60", lookbackBars: 59, target: "last", write: overMeanClose(60) },
  { name: "macd", lookbackBars: SETTLING_BARS, target: "last", write: macd },
  { name: "bollinger", lookbackBars: 19, target: "last", write: bollinger },
  {
    name: "rsi",
    lookbackBars: SETTLING_BARS,
    target: "last",
    write: (out, { bars }) => relativeStrength(bars.close, 14, out),
  },
  { name: "rate-of-change", lookbackBars: 10, target: "last", write: overEarlierClose("close", 10) },
];

/** The daily return's place among the factors. */
export const CLOSE_COLUMN: number = STANDARD_FACTORS.findIndex(({ name }) => name === "close");
