import { remember } from "../core/remember.js";
import { unknownSymbol } from "../data/files/symbols.js";
import type { Market } from "../data/market.js";

const tables = new WeakMap<Market, SymbolTable>();

/** Finds a symbol's id, which is its position in `market.securities`. */
export class SymbolTable {
  readonly #symbols: readonly string[];
  readonly #ids: Record<string, number | undefined> = Object.create(null);
  #latest = 0;

  static of(market: Market): SymbolTable {
    return remember(tables, market, () => new SymbolTable(market.symbols));
  }

  private constructor(symbols: readonly string[]) {
    this.#symbols = symbols;
    for (let id = 0; id < symbols.length; id++) this.#ids[symbols[id]] = id;
  }

  /** Stages mostly ask about one symbol several times, and then about the next, so those two are tried first. */
  find(symbol: string): number | undefined {
    const latest = this.#latest;
    const symbols = this.#symbols;
    if (symbols[latest] === symbol) return latest;
    const id = latest + 1 < symbols.length && symbols[latest + 1] === symbol ? latest + 1 : this.#ids[symbol];
    if (id !== undefined) this.#latest = id;
    return id;
  }

  get size(): number {
    return this.#symbols.length;
  }

  /** By id, 1 for each of these symbols and 0 for the rest. */
  flag(symbols: readonly string[], context: string): Uint8Array {
    const flags = new Uint8Array(this.size);
    for (let i = 0; i < symbols.length; i++) flags[this.require(symbols[i], context)] = 1;
    return flags;
  }

  names(ids: ArrayLike<number>): string[] {
    const names = new Array<string>(ids.length);
    for (let i = 0; i < ids.length; i++) names[i] = this.#symbols[ids[i]];
    return names;
  }

  /** The same as `find`, but it throws for an unknown symbol. `context` says who named the symbol, and when. */
  require(symbol: string, context = "The strategy asked for"): number {
    const id = this.find(symbol);
    if (id === undefined) throw unknownSymbol(context, symbol, this.#symbols);
    return id;
  }
}
