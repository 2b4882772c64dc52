import type { Market } from "../data/market.js";
import { RowLog } from "../math/row-log.js";
import type { LedgerEvent, Transfer } from "./events.js";
import { AMOUNT, CHANGE, CODE, EVENT_CELLS, EVENT_PRICE, EVENT_TYPES } from "./kernels/layout.js";

/** One row of the ledger. `quantity` and `cash` are changes, so the rows add up to the account. */
export interface LedgerEntry {
  readonly date: string;
  readonly type: LedgerEvent["type"] | "fee";
  /** Left out where the entry concerns only cash. */
  readonly symbol?: string;
  readonly quantity: number;
  /** A fill's price after slippage, a dividend for each share, or the price at which shares were turned into cash. */
  readonly price?: number;
  readonly cash: number;
}

export interface Trade {
  readonly date: string;
  readonly symbol: string;
  /** Negative for a sale. */
  readonly quantity: number;
  /** After slippage. */
  readonly price: number;
  readonly fee: number;
}

/** By their numbers in the log. */
const TYPES = [
  "fill",
  "deposit",
  "dividend",
  "split",
  "delisting",
  "interest",
  "borrow",
  "correction",
] as const satisfies readonly LedgerEvent["type"][] & { length: typeof EVENT_TYPES };

/** An event as it is stored. The `amount` is a fill's fee, or any other event's cash. */
interface Row {
  readonly date: string;
  readonly type: LedgerEvent["type"];
  readonly symbol: string | undefined;
  readonly quantity: number;
  readonly price: number;
  readonly amount: number;
}

export interface ShareChange {
  /** The day's calendar index. */
  readonly index: number;
  /** By symbol id, at its close. The array is used again for the next day. */
  readonly shares: Float64Array;
  /** Whether the same holdings are only counted in other shares. */
  readonly isOnlySplit: boolean;
}

/** Every event of an account. They are kept as numbers, and become objects only when they are read. */
export class EventLog {
  fillCount = 0;
  readonly #market: Market;
  readonly #rows = new RowLog(EVENT_CELLS);
  /** The calendar index of each day that has events, and the first row of that day. */
  readonly #days: number[] = [];
  readonly #firstRows: number[] = [];
  #today = -1;

  constructor(market: Market) {
    this.#market = market;
  }

  get length(): number {
    return this.#rows.length;
  }

  /** Takes `count` rows that the kernels have written, from a place in `cells`. */
  addFills(index: number, cells: Float64Array, first: number, count: number): void {
    if (index !== this.#today) this.#startDay(index);
    this.#rows.addRows(cells, first, count);
    this.fillCount += count;
  }

  addTransfer(index: number, { type, symbolId, quantity, price, cash }: Transfer): void {
    if (index !== this.#today) this.#startDay(index);
    const at = this.#rows.addRow();
    const { cells } = this.#rows;
    cells[at + CODE] = (symbolId + 1) * EVENT_TYPES + TYPES.indexOf(type);
    cells[at + CHANGE] = quantity;
    cells[at + EVENT_PRICE] = price;
    cells[at + AMOUNT] = cash;
  }

  /** Each day on which shares changed. */
  *replayShares(): Generator<ShareChange> {
    const rows = this.#rows;
    const shares = new Float64Array(this.#market.symbols.length);
    for (let day = 0; day < this.#days.length; day++) {
      let hasChanged = false;
      let isOnlySplit = true;
      for (let row = this.#firstRows[day], end = this.#firstRows[day + 1] ?? rows.length; row < end; row++) {
        const quantity = rows.get(row, CHANGE);
        if (quantity === 0) continue;
        const code = rows.get(row, CODE);
        const id = readSymbolId(code);
        shares[id] += quantity;
        hasChanged = true;
        isOnlySplit &&= TYPES[code % EVENT_TYPES] === "split" && shares[id] !== 0;
      }
      if (hasChanged) yield { index: this.#days[day], shares, isOnlySplit };
    }
  }

  /** The entries of the events from number `first` on. */
  entries(first = 0): LedgerEntry[] {
    return [...this.replayEntries(first)];
  }

  *replayEntries(first = 0): Generator<LedgerEntry> {
    for (const { date, type, symbol, quantity, price, amount } of this.#read(first)) {
      const cash = type === "fill" ? -quantity * price : amount;
      yield { date, type, symbol, quantity, price: Number.isNaN(price) ? undefined : price, cash };
      if (type !== "fill" || amount === 0) continue;
      yield { date, type: "fee", symbol, quantity: 0, price: undefined, cash: -amount };
    }
  }

  /** The fills among the events from number `first` on. */
  trades(first = 0): Trade[] {
    return [...this.replayTrades(first)];
  }

  *replayTrades(first = 0): Generator<Trade> {
    for (const { date, type, symbol = "", quantity, price, amount } of this.#read(first)) {
      if (type === "fill") yield { date, symbol, quantity, price, fee: amount };
    }
  }

  #startDay(index: number): void {
    this.#today = index;
    this.#days.push(index);
    this.#firstRows.push(this.length);
  }

  *#read(first: number): Generator<Row> {
    const { dates, symbols } = this.#market;
    const rows = this.#rows;
    let day = this.#firstRows.findLastIndex((row) => row <= first);
    for (let row = first; row < rows.length; row++) {
      while (row === this.#firstRows[day + 1]) day++;
      const code = rows.get(row, CODE);
      yield {
        date: dates[this.#days[day]],
        type: TYPES[code % EVENT_TYPES],
        symbol: symbols[readSymbolId(code)],
        quantity: rows.get(row, CHANGE),
        price: rows.get(row, EVENT_PRICE),
        amount: rows.get(row, AMOUNT),
      };
    }
  }
}

function readSymbolId(code: number): number {
  return Math.floor(code / EVENT_TYPES) - 1;
}
