import { basename } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { InputError } from "../../math/errors.js";

export const TABLE_EXTENSION = /\.((csv|tsv|txt)(\.gz|\.zip)?|parquet|zip|gz)$/i;

/** The symbol or series that a file is named after: `%5EVIX.csv.gz` is ^VIX. */
export function nameOfFile(file: string): string {
  return decodePercents(basename(file).replace(TABLE_EXTENSION, "")).normalize();
}

/** The same for `brk-b` and `BRK.B`. */
export function loosely(symbol: string): string {
  return symbol.normalize("NFKC").toUpperCase().replace(/[-_/]/g, ".").replace(/\.$/, "");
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

export function unknownSymbol(source: string, symbol: string, symbols: readonly string[]): InputError {
  const near = symbolFinder(symbols)(symbol);
  const listed = symbols.toSorted().slice(0, 12).join(", ") + (symbols.length > 12 ? ", …" : "");
  const hint = near ? `Did you mean ${near}?` : `It has ${symbols.length}: ${listed}.`;
  return new InputError(`${source} has no symbol "${symbol}". ${hint}`);
}
