import { basename } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { InputError } from "../../core/errors.js";
import { listNames } from "../../core/lists.js";

export const TABLE_EXTENSION = /\.((csv|tsv|txt)(\.gz|\.zip)?|parquet|xls[xm]|zip|gz)$/i;
export const UNREADABLE_TABLE =
  /\.(xlsb?|ods|numbers|feather|arrow|h5|hdf5?|pkl|pickle|dta|rds|bz2|xz|zst|7z|rar)$/i;

/** The name of a file or sheet that describes the data. */
export const PROSE_NAME = /^(read ?me|licen[cs]e|sources?|notes?|notice|requirements|changelog|about)\b/i;

export function unreadableTable(file: string): InputError {
  return new InputError(
    `${file} is in a format that cannot be read. Save it as CSV, Parquet or .xlsx, or move it away.`,
  );
}

/** The symbol or series that a file is named after: `%5EVIX.csv.gz` is ^VIX. */
export function nameOfFile(file: string): string {
  return decodePercents(basename(file).replace(TABLE_EXTENSION, "")).normalize();
}

/** The same for `brk-b` and `BRK.B`, and for `000001` and the `1` or `1.0` that a spreadsheet makes of it. */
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
