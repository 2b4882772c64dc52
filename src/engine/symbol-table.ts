import type { Market } from "../data/market.js";
import { InputError } from "../math/errors.js";

const tables = new WeakMap<Market, SymbolTable>();

/** Finds a symbol's id, which is its position in `market.securities`. */
export class SymbolTable {
  readonly #symbols: readonly string[];
  readonly #ids: Record<string, number | undefined> = Object.create(null);
  #latest = 0;

  static of(market: Market): SymbolTable {
    const table = tables.get(market) ?? new SymbolTable(market.symbols);
    tables.set(market, table);
    return table;
  }

  private constructor(symbols: readonly string[]) {
    this.#symbols = symbols;
    for (let id = 0; id < symbols.length; id++) this.#ids[symbols[id]] = id;
  }

  /** Stages mostly ask about one symbol several times, and then about the next, so those two are tried first. */
  find(symbol: string): number | undefined {
    const latest = this.#latest;
    if (this.#symbols[latest] === symbol) return latest;
    const id =
      latest + 1 < this.#symbols.length && this.#symbols[latest + 1] === symbol
        ? latest + 1
        : this.#ids[symbol];
    if (id !== undefined) this.#latest = id;
    return id;
  }
}

/** A short list of names, for an error message. */
export function listNames(names: readonly string[]): string {
  const shown = 12;
  if (names.length === 0) return "none";
  return names.slice(0, shown).join(", ") + (names.length > shown ? ` and ${names.length - shown} more` : "");
}

/** Throws. `context` begins the message, and says who named the symbol and when. */
export function unknownSymbol(symbol: string, market: Market, context = "The strategy asked for"): never {
  throw new InputError(
    `${context} ${symbol}, which is not in the data. It has ${listNames(market.symbols)}.`,
  );
}
