import { latestBar, type Market } from "../data/market.js";
import { barOn } from "./calendar.js";

/** This many prices of one symbol share a line of the processor's cache. */
const BLOCK_DAYS = 8;

type Column = "open" | "close";

const known = new WeakMap<Market, Record<Column, PriceRows>>();

/**
 * One price of every symbol, a day to a row. The market keeps each symbol's prices in arrays of their own, which are slow
 * to read across. Rows are made when they are first read, and shared by all runs on the market.
 */
export class PriceRows {
  readonly #market: Market;
  readonly #column: Column;
  readonly #rows: (Float64Array | undefined)[];

  /** On a day with no bar, an open is NaN and a close is the latest one. The close stands in where the data has no opens. */
  static of(market: Market, column: Column): PriceRows {
    const rows = known.get(market) ?? {
      open: new PriceRows(market, "open"),
      close: new PriceRows(market, "close"),
    };
    known.set(market, rows);
    return rows[column];
  }

  private constructor(market: Market, column: Column) {
    this.#market = market;
    this.#column = column;
    this.#rows = market.dates.map(() => undefined);
  }

  /** By symbol id, at a calendar index. It is not a copy. */
  row(index: number): Float64Array {
    return this.#rows[index] ?? this.#load(index);
  }

  at(symbolId: number, index: number): number {
    return this.row(index)[symbolId];
  }

  #load(index: number): Float64Array {
    const { securities, days } = this.#market;
    const isOpen = this.#column === "open";
    const width = securities.length;
    const start = index - (index % BLOCK_DAYS);
    const length = Math.min(BLOCK_DAYS, days.length - start);
    const block = new Float64Array(width * length);
    for (let id = 0; id < width; id++) {
      const security = securities[id];
      const prices = (isOpen && security.open) || security.close;
      const first = start - security.firstIndex;
      if (!security.barAt && first >= 0 && first + length <= security.barCount) {
        for (let day = 0; day < length; day++) block[day * width + id] = prices[first + day];
        continue;
      }
      for (let day = 0; day < length; day++) {
        const bar = isOpen ? barOn(security, days, start + day) : latestBar(security, start + day);
        block[day * width + id] = bar < 0 ? Number.NaN : prices[bar];
      }
    }
    for (let day = 0; day < length; day++)
      this.#rows[start + day] = block.subarray(day * width, (day + 1) * width);
    return this.row(index);
  }
}
