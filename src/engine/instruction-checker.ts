import { InputError } from "../core/errors.js";
import type { Market } from "../data/market.js";
import { marketCalendar } from "../market/calendar.js";
import { SymbolTable } from "../market/symbol-table.js";

/** Checks the symbol and the amount of a stage's targets, or of its orders. */
export class InstructionChecker {
  readonly #market: Market;
  readonly #ids: SymbolTable;
  readonly #firstIndices: Int32Array;
  readonly #what: string;

  constructor(market: Market, what: "a target" | "an order") {
    this.#market = market;
    this.#ids = SymbolTable.of(market);
    this.#firstIndices = marketCalendar(market).firstIndices;
    this.#what = what;
  }

  /** Returns the symbol's id. */
  check(index: number, symbol: string, amount: number): number {
    const id = this.#ids.find(symbol) ?? this.#refuseSymbol(index, symbol);
    if (!Number.isFinite(amount)) this.refuse(index, symbol, `of ${amount}, which must be a finite number`);
    if (amount !== 0 && index < this.#firstIndices[id]) {
      this.refuse(index, symbol, "but no price yet. Choose among slice.symbols");
    }
    return id;
  }

  refuse(index: number, symbol: string, fault: string): never {
    throw new InputError(`On ${this.#market.dates[index]}, ${symbol} has ${this.#what} ${fault}.`);
  }

  #refuseSymbol(index: number, symbol: string): number {
    return this.#ids.require(symbol, `On ${this.#market.dates[index]}, there is ${this.#what} for`);
  }
}
