import { Scanner, type TextPosition, textStart } from "./scanner.js";

/**
 * The headings that each column may have, best first. They are compared without case, spaces or punctuation,
 * and a pattern is tested on the heading in that form ("Adj. Close" is `adjclose`).
 */
export type Columns<Name extends string> = Readonly<Record<Name, readonly (string | RegExp)[]>>;

export const SYMBOL_HEADINGS: readonly string[] = [
  ...["symbol", "ticker", "ticker symbol", "stock symbol", "ts_code", "股票代码", "代码", "code"],
  ...["stock", "asset", "instrument", "security", "tic", "sym", "symbols", "tickers", "stock code"],
  ...["stock name", "permno", "证券代码"],
];

export const DATE_HEADINGS: readonly string[] = [
  ...["date", "trade date", "trading date", "observation date", "as of", "as of date", "datetime"],
  ...["timestamp", "日期", "交易日期", "datum", "fecha", "data", "dtyyyymmdd", "dates", "time", "day"],
  ...["日付", "날짜", "open time", "snapped at"],
];

/** The columns that the user has named, each with its heading. Those named `ignore` are matched to nothing. */
export type NamedColumns = readonly (readonly [name: string, heading: string])[];

export const IGNORE = "ignore";

const SEPARATORS = Buffer.from(",;\t|");
const SEARCHED_RECORDS = 40;

/** A record near the top of a file, as one separator splits it. */
export interface Candidate extends TextPosition {
  readonly separator: number;
  readonly cells: readonly string[];
  /** The record before it. */
  readonly above: readonly string[];
}

export function plainHeading(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

const plainAliases = new Map<string, string>();

function plainAlias(alias: string): string {
  const plain = plainAliases.get(alias) ?? plainHeading(alias);
  plainAliases.set(alias, plain);
  return plain;
}

/** The columns that have a heading which the user gave. */
export function findNamed(headings: readonly string[], given: string): number[] {
  const exact = headings.includes(given) || plainAlias(given) === "";
  return headings.flatMap((heading, column) =>
    (exact ? heading === given : plainHeading(heading) === plainAlias(given)) ? column : [],
  );
}

/** The column that the user means by a name such as `close`, `adj_close` or `market_cap`. */
export function resolveName<Name extends string>(given: string, columns: Columns<Name>): Name | undefined {
  const names = Object.keys(columns) as Name[];
  return (
    names.find((name) => plainAlias(name) === plainAlias(given)) ??
    [...matchColumns([given], columns).keys()][0]
  );
}

/**
 * For each name, the columns that the user gave it, or else those that have its best heading. A unit in
 * brackets is ignored as a last resort.
 */
export function matchColumns<Name extends string>(
  headings: readonly string[],
  columns: Columns<Name>,
  named: NamedColumns = [],
): Map<Name, number[]> {
  const matches = new Map<Name, number[]>();
  const taken = new Set<number>();
  for (const [given, heading] of named) {
    const name = resolveName(given, columns);
    const found = name !== undefined || given === IGNORE ? findNamed(headings, heading) : [];
    if (name !== undefined && found.length > 0) matches.set(name, found);
    for (const column of found) taken.add(column);
  }
  const unitless = headings.map((heading) => heading.replace(/[([].*/s, ""));
  for (const spellings of unitless.join() === headings.join() ? [headings] : [headings, unitless]) {
    const plain = spellings.map(plainHeading);
    for (const name of Object.keys(columns) as Name[]) {
      for (const alias of matches.has(name) ? [] : columns[name]) {
        const wanted = typeof alias === "string" ? plainAlias(alias) : alias;
        if (typeof wanted === "string" && !plain.includes(wanted)) continue;
        const fits = (heading: string): boolean =>
          typeof wanted === "string" ? heading === wanted : wanted.test(heading);
        const found = plain.flatMap((heading, column) => (fits(heading) && !taken.has(column) ? column : []));
        if (found.length === 0) continue;
        matches.set(name, found);
        for (const column of found) taken.add(column);
        break;
      }
    }
  }
  return matches;
}

/** The records at the top of a file under each separator, down to the first few rows of figures. */
export function topRecords(bytes: Buffer): Candidate[] {
  const top = bytes.subarray(0, 2 ** 20);
  const candidates: Candidate[] = [];
  for (const separator of SEPARATORS) {
    if (separator !== SEPARATORS[0] && !top.subarray(0, 2 ** 13).includes(separator)) continue;
    const scanner = new Scanner(top, separator, textStart(top));
    let above: string[] = [];
    for (let records = 0, dataRows = 0; records < SEARCHED_RECORDS && dataRows < 3; ) {
      const { offset, line } = scanner;
      if (offset >= top.length) break;
      const cells = scanner.read();
      if (cells.every((cell) => cell === "")) continue;
      candidates.push({ offset, line, separator, cells, above });
      above = cells;
      records++;
      dataRows = cells.length > 2 && cells.filter((cell) => /^\d/.test(cell)).length > 1 ? dataRows + 1 : 0;
    }
  }
  return candidates.sort((a, b) => a.line - b.line || b.cells.length - a.cells.length);
}

/** The record that names the most columns: of equals, the fullest, and then the first. */
export function findHeader<Name extends string>(
  candidates: readonly Candidate[],
  columns: Columns<Name>,
  named?: NamedColumns,
): Candidate | undefined {
  let best: Candidate | undefined;
  let bestScore = 1;
  for (const candidate of candidates) {
    const filled = candidate.cells.filter((cell) => cell !== "");
    const words = filled.filter((cell) => /^\D/.test(cell));
    if (words.length === 0) continue;
    const score = matchColumns(words, columns, named).size + filled.length / (filled.length + 1);
    if (score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** The `--columns` flag that names these columns. */
export function columnsFlag(...pairs: NamedColumns): string {
  return `--columns ${quoteForShell(pairs.map((pair) => pair.join("=")).join(","))}`;
}

/** A heading is the user's text, and must stay text when the flag is pasted. */
function quoteForShell(text: string): string {
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
