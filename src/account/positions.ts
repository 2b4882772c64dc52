import { RowLog } from "../math/row-log.js";
import type { Transfer } from "./events.js";

/** A position from the fill that opened it. Shares, cost and proceeds are negative for a short one. */
export interface PositionRecord {
  readonly symbolId: number;
  /** Calendar indices. */
  readonly openedAt: number;
  readonly closedAt: number;
  /** All that were added to it, counted in the shares of its last day. */
  readonly shares: number;
  /** What they were bought for, and what has been got for them, after slippage. */
  readonly cost: number;
  readonly proceeds: number;
  readonly fees: number;
  readonly slippage: number;
  readonly dividends: number;
  readonly borrowing: number;
}

// The cells of one position. Those that every fill changes come first, so that they share a line of the cache.
const ENTRY_PRICE = 0;
const SHARES = 1;
const COST = 2;
const PROCEEDS = 3;
const FEES = 4;
const SLIPPAGE = 5;
const DIVIDENDS = 6;
const BORROWING = 7;
const OPENED_AT = 8;
const CLOSED_AT = 9;
const SYMBOL_ID = 10;
const WIDTH = 11;

/** Sorts the ledger's events into positions, each from its first share to its last. `before` is the shares held before an event. */
export class Positions {
  /** A row for each symbol id. */
  readonly #open: Float64Array;
  readonly #closed = new RowLog(WIDTH);

  constructor(symbolCount: number) {
    this.#open = new Float64Array(symbolCount * WIDTH);
  }

  /** The average price of the shares that are held. Selling some does not change it. */
  entryPrice(symbolId: number): number {
    return this.#open[symbolId * WIDTH + ENTRY_PRICE];
  }

  openedAt(symbolId: number): number {
    return this.#open[symbolId * WIDTH + OPENED_AT];
  }

  /** `quote` is the price before slippage. */
  addTrade(
    index: number,
    symbolId: number,
    before: number,
    quantity: number,
    price: number,
    fee: number,
    quote: number,
  ): void {
    const after = before + quantity;
    if (before * after <= 0) {
      this.#cross(index, symbolId, before, quantity, price, fee, quote);
      return;
    }
    const cells = this.#open;
    const at = symbolId * WIDTH;
    cells[at + FEES] += fee;
    cells[at + SLIPPAGE] += quantity * (price - quote);
    if (before * quantity < 0) cells[at + PROCEEDS] -= quantity * price;
    else {
      cells[at + ENTRY_PRICE] += ((price - cells[at + ENTRY_PRICE]) * quantity) / after;
      cells[at + SHARES] += quantity;
      cells[at + COST] += quantity * price;
    }
  }

  addTransfer(index: number, { type, symbolId, quantity, price, cash }: Transfer, before: number): void {
    const cells = this.#open;
    const at = symbolId * WIDTH;
    if (type === "dividend") cells[at + DIVIDENDS] += cash;
    else if (type === "correction") {
      const fee = -cash - quantity * price;
      if (quantity === 0) cells[at + FEES] += fee;
      else this.addTrade(index, symbolId, before, quantity, price, fee, price);
    } else if (type === "split") {
      const ratio = (before + quantity + cash / price) / before;
      cells[at + ENTRY_PRICE] /= ratio;
      cells[at + SHARES] *= ratio;
      cells[at + PROCEEDS] += cash;
      if (before + quantity === 0) this.#close(index, symbolId);
    } else if (before * (before + quantity) <= 0)
      this.#cross(index, symbolId, before, quantity, price, 0, price);
  }

  /** A short position's part of the day's `borrow` event. */
  addBorrowing(symbolId: number, amount: number): void {
    this.#open[symbolId * WIDTH + BORROWING] += amount;
  }

  /** Visits the positions that have been closed, in that order. The record is filled again for each. */
  forEachClosed(visit: (position: PositionRecord) => void): void {
    const record = readRecord(this.#open, 0);
    this.#closed.forEachRow((cells, at) => visit(readRecord(cells, at, record)));
  }

  *replayClosed(): Generator<PositionRecord> {
    for (const [cells, at] of this.#closed.rows()) yield readRecord(cells, at);
  }

  /** A position that is still held, as if it had been closed for `value` at a calendar index. */
  readOpen(symbolId: number, value: number, index: number): PositionRecord {
    const record = readRecord(this.#open, symbolId * WIDTH);
    return { ...record, symbolId, closedAt: index, proceeds: record.proceeds + value };
  }

  /** A trade that closes a position, opens one, or does both. The two then share its costs. */
  #cross(
    index: number,
    symbolId: number,
    before: number,
    quantity: number,
    price: number,
    fee: number,
    quote: number,
  ): void {
    const cells = this.#open;
    const at = symbolId * WIDTH;
    const after = before + quantity;
    if (before !== 0) {
      cells[at + PROCEEDS] += before * price;
      cells[at + FEES] -= (fee * before) / quantity;
      cells[at + SLIPPAGE] -= before * (price - quote);
      this.#close(index, symbolId);
    }
    if (after === 0) return;
    cells[at + ENTRY_PRICE] = price;
    cells[at + SHARES] = after;
    cells[at + COST] = after * price;
    cells[at + FEES] += (fee * after) / quantity;
    cells[at + SLIPPAGE] = after * (price - quote);
    cells[at + OPENED_AT] = index;
  }

  #close(index: number, symbolId: number): void {
    const open = this.#open;
    const at = symbolId * WIDTH;
    open[at + CLOSED_AT] = index;
    open[at + SYMBOL_ID] = symbolId;
    const to = this.#closed.addRow();
    const { cells } = this.#closed;
    for (let cell = 0; cell < WIDTH; cell++) {
      cells[to + cell] = open[at + cell];
      open[at + cell] = 0;
    }
  }
}

function readRecord(cells: Float64Array, at: number, into: object = {}): PositionRecord {
  const record = into as { -readonly [Field in keyof PositionRecord]: number };
  record.symbolId = cells[at + SYMBOL_ID] | 0;
  record.openedAt = cells[at + OPENED_AT] | 0;
  record.closedAt = cells[at + CLOSED_AT] | 0;
  record.shares = cells[at + SHARES];
  record.cost = cells[at + COST];
  record.proceeds = cells[at + PROCEEDS];
  record.fees = cells[at + FEES];
  record.slippage = cells[at + SLIPPAGE];
  record.dividends = cells[at + DIVIDENDS];
  record.borrowing = cells[at + BORROWING];
  return record;
}
