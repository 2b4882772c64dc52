import { RowLog } from "../math/row-log.js";
import type { AccountMemory } from "./account-memory.js";
import type { Transfer } from "./events.js";
import {
  BORROWING,
  CLOSED_AT,
  CLOSED_COUNT,
  COST,
  DIVIDENDS,
  ENTRY_PRICE,
  FEES,
  OPENED_AT,
  POSITION_CELLS,
  PROCEEDS,
  SHARES,
  SLIPPAGE,
  SYMBOL_ID,
} from "./kernels/layout.js";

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

/** The ledger's events sorted into positions, each from its first share to its last. The kernels add the fills. */
export class Positions {
  readonly #memory: AccountMemory;
  readonly #closed = new RowLog(POSITION_CELLS);

  constructor(memory: AccountMemory) {
    this.#memory = memory;
  }

  /** The average price of the shares that are held. Selling some does not change it. */
  entryPrice(symbolId: number): number {
    return this.#memory.positions[symbolId * POSITION_CELLS + ENTRY_PRICE];
  }

  openedAt(symbolId: number): number {
    return this.#memory.positions[symbolId * POSITION_CELLS + OPENED_AT];
  }

  /** `before` is the shares that were held. */
  addTransfer(index: number, { type, symbolId, quantity, price, cash }: Transfer, before: number): void {
    const { run } = this.#memory.borrow();
    const cells = this.#memory.positions;
    const at = symbolId * POSITION_CELLS;
    if (type === "dividend") cells[at + DIVIDENDS] += cash;
    else if (type === "correction") {
      const fee = -cash - quantity * price;
      if (quantity === 0) cells[at + FEES] += fee;
      else run.addTrade(index, symbolId, before, quantity, price, fee, price);
    } else if (type === "split") {
      const ratio = (before + quantity + cash / price) / before;
      cells[at + ENTRY_PRICE] /= ratio;
      cells[at + SHARES] *= ratio;
      cells[at + PROCEEDS] += cash;
      if (before + quantity === 0) run.closePosition(index, symbolId);
    } else if (before * (before + quantity) <= 0)
      run.addTrade(index, symbolId, before, quantity, price, 0, price);
    this.takeClosed();
  }

  /** Logs the positions that the kernels have closed since the last call. */
  takeClosed(): void {
    const { cells, findings, closed } = this.#memory;
    this.#closed.addRows(cells, closed, cells[findings + CLOSED_COUNT] | 0);
    cells[findings + CLOSED_COUNT] = 0;
  }

  /** A short position's part of the day's `borrow` event. */
  addBorrowing(symbolId: number, amount: number): void {
    this.#memory.positions[symbolId * POSITION_CELLS + BORROWING] += amount;
  }

  /** Visits the positions that have been closed, in that order. The record is filled again for each. */
  forEachClosed(visit: (position: PositionRecord) => void): void {
    const record = readRecord(this.#memory.positions, 0);
    this.#closed.forEachRow((cells, at) => visit(readRecord(cells, at, record)));
  }

  *replayClosed(): Generator<PositionRecord> {
    for (const [cells, at] of this.#closed.rows()) yield readRecord(cells, at);
  }

  /** A position that is still held, as if it had been closed for `value` at a calendar index. */
  readOpen(symbolId: number, value: number, index: number): PositionRecord {
    const record = readRecord(this.#memory.positions, symbolId * POSITION_CELLS);
    return { ...record, symbolId, closedAt: index, proceeds: record.proceeds + value };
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
