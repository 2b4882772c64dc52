import type { Ohlcv } from "../../engine/period-bars.js";
import type { ForecastTarget } from "../../learn/forecaster.js";

/** A factor as a whole column, which is far quicker than taking an indicator of each bar's window. */
export interface FactorColumn {
  readonly name: string;
  /** How many of the first bars have no settled value. */
  readonly lookbackBars: number;
  /** What is forecast: the mean over the horizon, or the value at its end. */
  readonly target: ForecastTarget["kind"];
  /** One for each bar, from that bar and earlier ones. NaN where there is none. */
  values(bars: Ohlcv): Float64Array;
}

/** After this many bars, the slowest exponential average has forgotten all but 0.1% of where it began. */
const SETTLING_BARS = 100;

/** Fills a column. A plain loop is several times as fast as `Float64Array.prototype.map`. */
function column(length: number, valueAt: (bar: number) => number): Float64Array {
  const values = new Float64Array(length);
  for (let bar = 0; bar < length; bar++) values[bar] = valueAt(bar);
  return values;
}

/** `values` ÷ `base` as it was `lag` bars before, less 1. */
function change(values: Float64Array, base: Float64Array, lag = 0): Float64Array {
  return column(values.length, (bar) => (bar < lag ? Number.NaN : values[bar] / base[bar - lag] - 1));
}

function rollingMean(values: Float64Array, bars: number): Float64Array {
  const means = new Float64Array(values.length).fill(Number.NaN);
  for (let last = bars - 1; last < values.length; last++) {
    let total = 0;
    for (let bar = last + 1 - bars; bar <= last; bar++) total += values[bar];
    means[last] = total / bars;
  }
  return means;
}

function rollingDeviation(values: Float64Array, bars: number): Float64Array {
  const deviations = rollingMean(values, bars);
  for (let last = bars - 1; last < values.length; last++) {
    let squares = 0;
    for (let bar = last + 1 - bars; bar <= last; bar++) squares += (values[bar] - deviations[last]) ** 2;
    deviations[last] = Math.sqrt(squares / (bars - 1));
  }
  return deviations;
}

/** Moves `rate` of the way to each value, from the first that is a number. */
function smoothed(values: Float64Array, rate: number): Float64Array {
  const averages = values.slice();
  for (let bar = 1; bar < values.length; bar++) {
    const before = averages[bar - 1];
    if (!Number.isNaN(before)) averages[bar] = before + rate * (values[bar] - before);
  }
  return averages;
}

function logOverMean(values: Float64Array, bars: number): Float64Array {
  const means = rollingMean(values, bars);
  return column(values.length, (bar) => Math.log(values[bar] / means[bar]));
}

function averageTrueRange({ high, low, close }: Ohlcv): Float64Array {
  const range = (bar: number): number =>
    Math.max(high[bar], close[bar - 1]) - Math.min(low[bar], close[bar - 1]);
  const average = smoothed(column(close.length, range), 1 / 14);
  return column(close.length, (bar) => average[bar] / close[bar]);
}

function bollinger({ close }: Ohlcv): Float64Array {
  const [means, deviations] = [rollingMean(close, 20), rollingDeviation(close, 20)];
  const isFlat = (bar: number): boolean => deviations[bar] < 1e-12 * close[bar];
  return column(close.length, (bar) => (isFlat(bar) ? 0 : (close[bar] - means[bar]) / deviations[bar]));
}

function relativeStrength({ close }: Ohlcv): Float64Array {
  const average = (part: (move: number) => number): Float64Array =>
    smoothed(
      column(close.length, (bar) => part(close[bar] - close[bar - 1])),
      1 / 14,
    );
  const [gains, moves] = [average((move) => Math.max(move, 0)), average(Math.abs)];
  return column(close.length, (bar) => gains[bar] / moves[bar]);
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
  flow("volume", 19, ({ volume }) => logOverMean(volume, 20)),
  flow("traded-value", 59, ({ close, volume }) =>
    logOverMean(
      column(close.length, (bar) => close[bar] * volume[bar]),
      60,
    ),
  ),
  level("atr", SETTLING_BARS, averageTrueRange),
  level("deviation", 20, ({ close }) => rollingDeviation(change(close, close, 1), 20)),
  level("sma-5", 4, ({ close }) => change(close, rollingMean(close, 5))),
  level("sma-60", 59, ({ close }) => change(close, rollingMean(close, 60))),
  level("macd", SETTLING_BARS, ({ close }) => change(smoothed(close, 2 / 13), smoothed(close, 2 / 27))),
  level("bollinger", 19, bollinger),
  level("rsi", SETTLING_BARS, relativeStrength),
  level("rate-of-change", 10, ({ close }) => change(close, close, 10)),
];

/** The daily return's place among the factors. */
export const CLOSE_COLUMN: number = STANDARD_FACTORS.findIndex(({ name }) => name === "close");
