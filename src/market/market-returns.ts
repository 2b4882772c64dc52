import { newVector } from "../math/linalg/vector.js";
import type { History } from "./history.js";

/**
 * A portfolio's last `count` returns at constant weights. Symbols that had not listed yet are left out of a day, and
 * those that have been delisted earn nothing.
 */
export function portfolioReturns(
  history: History,
  symbols: readonly string[],
  weights: Float64Array,
  count: number,
): Float64Array {
  const windows = symbols.map((symbol, i) => history.alignedViews([symbol], weights[i] === 0 ? 0 : count)[0]);
  const bars = windows.reduce((longest, { length }) => Math.max(longest, length), 0);
  const [returns, present] = [newVector(bars), newVector(bars)];
  windows.forEach((window, i) => {
    for (let k = 0, day = bars - window.length; day < bars; k++, day++) {
      returns[day] += weights[i] * window[k];
      present[day] += weights[i];
    }
  });
  return returns.map((value, day) => value / present[day]);
}

/** The market portfolio's returns since the data began. Each day is worked out once, at the weights of the next call. */
export class MarketReturns {
  /** The sum of the squared returns up to each day. */
  readonly #squares: number[] = [0];
  #tradingDays = 0;

  /** The mean squared return of one bar, over all days up to today. */
  longRunVariance(history: History, symbols: readonly string[], weights: Float64Array): number {
    const squares = this.#squares;
    const newDays = history.tradingDays - this.#tradingDays;
    if (newDays > 0) {
      for (const value of portfolioReturns(history, symbols, weights, newDays))
        squares.push(squares[squares.length - 1] + value * value);
      this.#tradingDays = history.tradingDays;
    }
    const bars = squares.length - 1 + Math.min(newDays, 0);
    return bars > 0 ? squares[bars] / bars : 0;
  }
}
