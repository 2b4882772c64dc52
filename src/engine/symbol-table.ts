import type { Market } from "../data/market.js";
import { InputError } from "../math/errors.js";

const tables = new WeakMap<Market, ReadonlyMap<string, number>>();

/** Each symbol's position in `market.securities`. */
export function symbolIds(market: Market): ReadonlyMap<string, number> {
  const ids = tables.get(market) ?? new Map(market.symbols.map((symbol, id) => [symbol, id]));
  tables.set(market, ids);
  return ids;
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
