import type { ForecastTarget } from "../../learn/forecaster.js";
import type { History } from "../../market/history.js";
import type { Ohlcv } from "../../market/period-bars.js";
import { averageTrueRange, exponentialAverage, relativeStrength } from "../../market/smoothing.js";
import { copyVector, newVector } from "../../math/linalg/vector.js";

/** A factor as a whole column, which is far quicker than taking an indicator of each bar's window. */
export interface FactorColumn {
  readonly name: string;
  /** How many of the first bars have no settled value. */
  readonly lookbackBars: number;
  /** What is forecast: the mean over the horizon, or the value at its end. */
  readonly target: ForecastTarget["kind"];
  /**
   * One for each bar, from that bar and earlier ones, or NaN where there is none. Those before `first`, which is at
   * least `lookbackBars`, may be anything.
   */
  values(bars: Ohlcv, first: number, history: History, symbol: string): Float64Array;
}

/** After this many bars, the slowest exponential average has forgotten all but 0.1% of where it began. */
const SETTLING_BARS = 100;

// Each of these has a loop of its own, which is several times as fast as one that calls a function for each bar.

/** `values` ÷ `base` as it was `lag` bars before, less 1. */
function change(values: Float64Array, base: Float64Array, lag = 0): Float64Array {
  const changes = newVector(values.length).fill(Number.NaN, 0, lag);
  for (let bar = lag; bar < values.length; bar++) changes[bar] = values[bar] / base[bar - lag] - 1;
  return changes;
}

function rollingMean(values: Float64Array, bars: number, first: number): Float64Array {
  const means = newVector(values.length);
  for (let last = first; last < values.length; last++) {
    let total = 0;
    for (let bar = last + 1 - bars; bar <= last; bar++) total += values[bar];
    means[last] = total / bars;
  }
  return means;
}

function rollingDeviation(
  values: Float64Array,
  bars: number,
  first: number,
  means = rollingMean(values, bars, first),
): Float64Array {
  const deviations = newVector(values.length);
  for (let last = first; last < values.length; last++) {
    let squares = 0;
    for (let bar = last + 1 - bars, mean = means[last]; bar <= last; bar++)
      squares += (values[bar] - mean) ** 2;
    deviations[last] = Math.sqrt(squares / (bars - 1));
  }
  return deviations;
}

function emaColumn(values: Float64Array, bars: number): Float64Array {
  const averages = newVector(values.length);
  exponentialAverage(values, bars, averages);
  return averages;
}

function logOverMean(values: Float64Array, bars: number, first: number): Float64Array {
  const logs = rollingMean(values, bars, first);
  for (let bar = first; bar < values.length; bar++) logs[bar] = Math.log(values[bar] / logs[bar]);
  return logs;
}

function tradedValue({ close, volume }: Ohlcv, first: number): Float64Array {
  const traded = copyVector(close);
  for (let bar = 0; bar < close.length; bar++) traded[bar] *= volume[bar];
  return logOverMean(traded, 60, first);
}

function atrOverClose(bars: Ohlcv): Float64Array {
  const { close } = bars;
  const ranges = newVector(close.length);
  averageTrueRange(bars, 14, ranges);
  for (let bar = 0; bar < close.length; bar++) ranges[bar] /= close[bar];
  return ranges;
}

function bollinger({ close }: Ohlcv, first: number): Float64Array {
  const scores = rollingMean(close, 20, first);
  const deviations = rollingDeviation(close, 20, first, scores);
  for (let bar = first; bar < close.length; bar++) {
    const isFlat = deviations[bar] < 1e-12 * close[bar];
    scores[bar] = isFlat ? 0 : (close[bar] - scores[bar]) / deviations[bar];
  }
  return scores;
}

function rsiColumn({ close }: Ohlcv): Float64Array {
  const shares = newVector(close.length);
  relativeStrength(close, 14, shares);
  return shares;
}

const flow = (name: string, lookbackBars: number, values: FactorColumn["values"]): FactorColumn => ({
  name,
  lookbackBars,
  target: "mean",
  values,
});
const level = (name: string, lookbackBars: number, values: FactorColumn["values"]): FactorColumn => ({
  name,
  lookbackBars,
  target: "last",
  values,
});

/** The bar itself, then standard measures of scale, volatility, trend and momentum. All are ratios. */
export const STANDARD_FACTORS: readonly FactorColumn[] = [
  flow("open", 1, ({ open, close }) => change(open, close, 1)),
  flow("high", 1, ({ high, close }) => change(high, close, 1)),
  flow("low", 1, ({ low, close }) => change(low, close, 1)),
  flow("close", 1, ({ close }) => change(close, close, 1)),
  flow("volume", 19, ({ volume }, first) => logOverMean(volume, 20, first)),
  flow("traded-value", 59, tradedValue),
  level("atr", SETTLING_BARS, atrOverClose),
  level("deviation", 20, ({ close }, first) => rollingDeviation(change(close, close, 1), 20, first)),
  level("sma-5", 4, ({ close }, first) => change(close, rollingMean(close, 5, first))),
  level("sma-60", 59, ({ close }, first) => change(close, rollingMean(close, 60, first))),
  level("macd", SETTLING_BARS, ({ close }) => change(emaColumn(close, 12), emaColumn(close, 26))),
  level("bollinger", 19, bollinger),
  level("rsi", SETTLING_BARS, rsiColumn),
  level("rate-of-change", 10, ({ close }) => change(close, close, 10)),
];

/** The daily return's place among the factors. */
export const CLOSE_COLUMN: number = STANDARD_FACTORS.findIndex(({ name }) => name === "close");
