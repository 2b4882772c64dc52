import { InputError } from "../../core/errors.js";
import { listNames } from "../../core/lists.js";
import type { Table } from "./table.js";

/** A key that `brk-b` shares with `BRK.B`, and `000001` with the `1` or `1.0` that a spreadsheet makes of it. */
export function loosely(symbol: string): string {
  return symbol
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[-_/]/g, ".")
    .replace(/\.$|(?<=^\d+)\.0$|^0+(?=\d+(\.|$))/g, "");
}

/** Finds the symbol that another file means, where the two differ only as `brk-b` does from `BRK.B`. */
export function symbolFinder(symbols: readonly string[]): (name: string) => string | undefined {
  const loose = new Map<string, string | undefined>();
  for (const symbol of symbols) loose.set(loosely(symbol), loose.has(loosely(symbol)) ? undefined : symbol);
  const found = new Map<string, string | undefined>(symbols.map((symbol) => [symbol, symbol]));
  return (name) => {
    if (!found.has(name)) found.set(name, loose.get(loosely(name)));
    return found.get(name);
  };
}

/** `context` begins the message, and says who named the symbol. `source` is what lacks it. */
export function unknownSymbol(
  context: string,
  symbol: string,
  symbols: readonly string[],
  source = "the data",
): InputError {
  const near = symbolFinder(symbols)(String(symbol));
  const hint = near ? `Did you mean ${near}?` : `It has ${listNames(symbols.toSorted())}.`;
  return new InputError(`${context} ${symbol}, which is not in ${source}. ${hint}`);
}

export function missingSymbol<Name extends string>(table: Table<Name>, row: number): InputError {
  return table.error(row, "the row has no symbol. Give one, or remove the row.");
}

/** A table's symbols, where every row must have one. */
export function requireSymbols<Name extends string>(table: Table<Name | "symbol">): string[] {
  const symbols = table.texts("symbol");
  if (symbols.includes("")) throw missingSymbol(table, symbols.indexOf(""));
  return symbols;
}
