import type { History } from "../../market/history.js";

interface Window {
  /** Filled from the end. */
  readonly values: Float64Array;
  length: number;
  tradingDays: number;
}

/** Trailing windows of daily log returns, kept from one update to the next so that only new days are read. */
export class LogReturns {
  readonly #windowBars: number;
  readonly #windows = new Map<string, Window>();

  constructor(windowBars: number) {
    this.#windowBars = windowBars;
  }

  /** One return for each of the market's trading days up to today. The view is good until a later day's call. */
  read(history: History, symbol: string): Float64Array {
    const size = this.#windowBars;
    const window = this.#windows.get(symbol) ?? { values: new Float64Array(size), length: 0, tradingDays: 0 };
    const { values } = window;
    if (window.tradingDays < history.tradingDays) {
      const [fresh] = history.alignedReturns(
        [symbol],
        Math.min(history.tradingDays - window.tradingDays, size),
      );
      values.copyWithin(0, fresh.length);
      for (let i = 0; i < fresh.length; i++) values[size - fresh.length + i] = Math.log1p(fresh[i]);
      window.length = Math.min(window.length + fresh.length, size);
      window.tradingDays = history.tradingDays;
      this.#windows.set(symbol, window);
    }
    return values.subarray(size - window.length);
  }
}
