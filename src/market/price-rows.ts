import { remember } from "../core/remember.js";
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
    const rows = remember(known, market, () => ({
      open: new PriceRows(market, "open"),
      close: new PriceRows(market, "close"),
    }));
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
    const start = index - (index % BLOCK_DAYS);
    for (const [day, row] of readPriceRows(this.#market, this.#column, start, BLOCK_DAYS).entries())
      this.#rows[start + day] = row;
    return this.row(index);
  }
}

/** The rows of `count` days from the calendar index `start`, or as many as there are. Adjusted prices give total returns. */
export function readPriceRows(
  { securities, days }: Market,
  column: Column,
  start: number,
  count: number,
  isAdjusted = false,
): Float64Array[] {
  const isOpen = column === "open";
  const width = securities.length;
  const length = Math.min(count, days.length - start);
  const block = new Float64Array(width * length);
  for (let id = 0; id < width; id++) {
    const security = securities[id];
    const prices = (isOpen && security.open) || security.close;
    const first = start - security.firstIndex;
    const isWhole = !security.barAt && first >= 0 && first + length <= security.barCount;
    for (let day = 0; day < length; day++) {
      let bar = first + day;
      if (!isWhole) bar = isOpen ? barOn(security, days, start + day) : latestBar(security, start + day);
      if (bar < 0) block[day * width + id] = Number.NaN;
      else block[day * width + id] = isAdjusted ? prices[bar] * security.factors[bar] : prices[bar];
    }
  }
  return Array.from({ length }, (_, day) => block.subarray(day * width, (day + 1) * width));
}
