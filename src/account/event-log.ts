import type { Market } from "../data/market.js";
import { RowLog } from "../math/row-log.js";
import { type LedgerEvent, NO_SYMBOL } from "./events.js";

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

const TYPES: readonly LedgerEvent["type"][] = [
  "fill",
  "deposit",
  "dividend",
  "split",
  "delisting",
  "interest",
  "borrow",
];
const FILL = 0;

/** An event as it is stored. The `amount` is a fill's fee, or any other event's cash. */
interface Row {
  readonly date: string;
  readonly type: LedgerEvent["type"];
  readonly symbol: string | undefined;
  readonly quantity: number;
  readonly price: number;
  readonly amount: number;
}

/** Every event of an account. They are kept as numbers, and become objects only when they are read. */
export class EventLog {
  fillCount = 0;
  readonly #market: Market;
  readonly #rows = new RowLog(4);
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

  add(index: number, event: LedgerEvent): void {
    if (index !== this.#today) {
      this.#today = index;
      this.#days.push(index);
      this.#firstRows.push(this.length);
    }
    if (event.type === "fill") {
      this.fillCount++;
      this.#write(FILL, event.order.symbolId, event.quantity, event.price, event.fee);
    } else this.#write(TYPES.indexOf(event.type), event.symbolId, event.quantity, event.price, event.cash);
  }

  /** The entries of the events from number `first` on. */
  entries(first = 0): LedgerEntry[] {
    const entries: LedgerEntry[] = [];
    for (const { date, type, symbol, quantity, price, amount } of this.#read(first)) {
      const cash = type === "fill" ? -quantity * price : amount;
      entries.push({ date, type, symbol, quantity, price: Number.isNaN(price) ? undefined : price, cash });
      if (type !== "fill" || amount === 0) continue;
      entries.push({ date, type: "fee", symbol, quantity: 0, price: undefined, cash: -amount });
    }
    return entries;
  }

  /** The fills among the events from number `first` on. */
  trades(first = 0): Trade[] {
    const trades: Trade[] = [];
    for (const { date, type, symbol = "", quantity, price, amount } of this.#read(first)) {
      if (type === "fill") trades.push({ date, symbol, quantity, price, fee: amount });
    }
    return trades;
  }

  #write(type: number, symbolId: number, quantity: number, price: number, amount: number): void {
    const at = this.#rows.addRow();
    const { cells } = this.#rows;
    cells[at] = (symbolId - NO_SYMBOL) * TYPES.length + type;
    cells[at + 1] = quantity;
    cells[at + 2] = price;
    cells[at + 3] = amount;
  }

  *#read(first: number): Generator<Row> {
    const { dates, symbols } = this.#market;
    const rows = this.#rows;
    let day = this.#firstRows.findLastIndex((row) => row <= first);
    for (let row = first; row < rows.length; row++) {
      if (row === this.#firstRows[day + 1]) day++;
      const code = rows.get(row, 0);
      yield {
        date: dates[this.#days[day]],
        type: TYPES[code % TYPES.length],
        symbol: symbols[Math.floor(code / TYPES.length) + NO_SYMBOL],
        quantity: rows.get(row, 1),
        price: rows.get(row, 2),
        amount: rows.get(row, 3),
      };
    }
  }
}
