import type { History } from "../../market/history.js";
import type { Matrix } from "../../math/linalg/matrix.js";

/**
 * The symbol's open-to-close return on each of the market's last `days` trading days, and 0 on a day when it
 * was halted. Close-only data gives close-to-close returns.
 */
export function dayReturns(history: History, symbol: string, days: number): Float64Array {
  if (!history.hasOpens(symbol)) return history.alignedReturns([symbol], days)[0];
  const bars = history.barCount(symbol) - history.ago(days).barCount(symbol);
  const opens = history.opens(symbol, bars);
  const returns = history.closes(symbol, bars);
  for (let bar = 0; bar < bars; bar++) returns[bar] = returns[bar] / opens[bar] - 1;
  if (bars === days) return returns;
  const byDate = new Map(history.barDates(symbol, bars).map((date, bar) => [date, returns[bar]]));
  return Float64Array.from(history.dates(days), (date) => byDate.get(date) ?? 0);
}

/** Writes input number `input` into `samples`: row i gets the `lags` values of `series` from i on. */
export function writeLags(samples: Matrix, input: number, series: Float64Array, lags: number): void {
  const { rows, columns, data } = samples;
  for (let i = 0, at = input * lags; i < rows; i++, at += columns) {
    for (let lag = 0; lag < lags; lag++) data[at + lag] = series[i + lag];
  }
}
