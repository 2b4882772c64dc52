import { latestBar, type Market } from "../data/market.js";
import { barOn } from "./calendar.js";

const BLOCK_DAYS = 32;

/**
 * Reads one price of many symbols, day after day. The market keeps each symbol's prices in arrays of their own, which
 * are slow to read across. So once a symbol is read on two days running, its next few weeks are copied into one array.
 */
export class PriceReader {
  readonly #market: Market;
  readonly #column: "open" | "close";
  readonly #carriesForward: boolean;
  readonly #blocks: Float64Array;
  /** For each symbol, the calendar index at which its block starts, and the one after its end. */
  readonly #spans: Int32Array;

  /** On a day with no bar the price is NaN, unless the reader `carriesForward` the latest one. */
  constructor(market: Market, column: "open" | "close", carriesForward = false) {
    this.#market = market;
    this.#column = column;
    this.#carriesForward = carriesForward;
    this.#blocks = new Float64Array(market.symbols.length * BLOCK_DAYS);
    this.#spans = new Int32Array(2 * market.symbols.length).fill(-2);
  }

  /** The close stands in where the data has no opens. */
  at(symbolId: number, index: number): number {
    const spans = this.#spans;
    if (index < spans[2 * symbolId] || index >= spans[2 * symbolId + 1]) this.#load(symbolId, index);
    return this.#blocks[symbolId * BLOCK_DAYS + index - spans[2 * symbolId]];
  }

  #load(symbolId: number, index: number): void {
    const { securities, days } = this.#market;
    const security = securities[symbolId];
    const prices = (this.#column === "open" && security.open) || security.close;
    const blocks = this.#blocks;
    const length = index === this.#spans[2 * symbolId + 1] ? BLOCK_DAYS : 1;
    const at = symbolId * BLOCK_DAYS;
    const first = index - security.firstIndex;
    if (!security.barAt && first >= 0 && first + length <= security.barCount) {
      for (let day = 0; day < length; day++) blocks[at + day] = prices[first + day];
    } else {
      for (let day = 0; day < length; day++) {
        const bar = this.#carriesForward
          ? latestBar(security, index + day)
          : barOn(security, days, index + day);
        blocks[at + day] = bar < 0 ? Number.NaN : prices[bar];
      }
    }
    this.#spans[2 * symbolId] = index;
    this.#spans[2 * symbolId + 1] = index + length;
  }
}
