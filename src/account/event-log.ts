import type { Market } from "../data/market.js";
import { RowLog } from "../math/row-log.js";
import { type LedgerEvent, NO_SYMBOL, type Transfer } from "./events.js";
import type { Fills } from "./fills.js";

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
  "correction",
];
const FILL = 0;
const WIDTH = 4;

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
  readonly #rows = new RowLog(WIDTH);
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

  /** A row for no shares is left out. */
  addFills(index: number, { count, symbolIds, quantities, prices, fees }: Fills): void {
    if (index !== this.#today) this.#startDay(index);
    const rows = this.#rows;
    const before = rows.length;
    for (let fill = 0; fill < count; ) {
      let at = rows.findRoom();
      const { cells } = rows;
      for (const end = Math.min(count, fill + (cells.length - at) / WIDTH) | 0; fill < end; fill++) {
        const quantity = quantities[fill];
        if (quantity === 0) continue;
        writeRow(cells, at, FILL, symbolIds[fill], quantity, prices[fill], fees[fill]);
        at += WIDTH;
      }
      rows.extendTo(at);
    }
    this.fillCount += rows.length - before;
  }

  addTransfer(index: number, { type, symbolId, quantity, price, cash }: Transfer): void {
    if (index !== this.#today) this.#startDay(index);
    const at = this.#rows.addRow();
    writeRow(this.#rows.cells, at, TYPES.indexOf(type), symbolId, quantity, price, cash);
  }

  /** Each day on which shares changed: its calendar index, and the shares at its close by symbol id, in an array that is reused. */
  *replayShares(): Generator<{ readonly index: number; readonly shares: Float64Array }> {
    const rows = this.#rows;
    const shares = new Float64Array(this.#market.symbols.length);
    for (let day = 0; day < this.#days.length; day++) {
      let hasChanged = false;
      for (let row = this.#firstRows[day], end = this.#firstRows[day + 1] ?? rows.length; row < end; row++) {
        const quantity = rows.get(row, 1);
        if (quantity === 0) continue;
        shares[readSymbolId(rows.get(row, 0))] += quantity;
        hasChanged = true;
      }
      if (hasChanged) yield { index: this.#days[day], shares };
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
      const code = rows.get(row, 0);
      yield {
        date: dates[this.#days[day]],
        type: TYPES[code % TYPES.length],
        symbol: symbols[readSymbolId(code)],
        quantity: rows.get(row, 1),
        price: rows.get(row, 2),
        amount: rows.get(row, 3),
      };
    }
  }
}

function writeRow(
  cells: Float64Array,
  at: number,
  type: number,
  symbolId: number,
  quantity: number,
  price: number,
  amount: number,
): void {
  cells[at] = (symbolId - NO_SYMBOL) * TYPES.length + type;
  cells[at + 1] = quantity;
  cells[at + 2] = price;
  cells[at + 3] = amount;
}

function readSymbolId(code: number): number {
  return Math.floor(code / TYPES.length) + NO_SYMBOL;
}
