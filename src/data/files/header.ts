import { Scanner, type TextPosition } from "./scanner.js";

/**
 * The headings that each column may have, best first. They are compared without case, spaces or punctuation,
 * and a pattern is tested on the heading in that form ("Adj. Close" is `adjclose`).
 */
export type Columns<Name extends string> = Readonly<Record<Name, readonly (string | RegExp)[]>>;

export const SYMBOL_HEADINGS: readonly string[] = [
  ...["symbol", "ticker", "ticker symbol", "stock symbol", "ts_code", "股票代码", "代码", "code"],
  ...["stock", "asset", "instrument", "security", "tic", "sym", "symbols", "tickers"],
];

export const DATE_HEADINGS: readonly string[] = [
  ...["date", "trade date", "trading date", "observation date", "as of", "as of date", "datetime"],
  ...["timestamp", "日期", "交易日期", "datum", "fecha", "data", "dtyyyymmdd", "dates", "time", "day"],
];

const SEPARATORS = Buffer.from(",;\t|");
const SEARCHED_RECORDS = 40;

/** A record near the top of a file, as one separator splits it. */
export interface Candidate extends TextPosition {
  readonly separator: number;
  readonly cells: readonly string[];
  /** The record before it. */
  readonly above: readonly string[];
}

function plainHeading(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

const plainAliases = new Map<string, string>();

function plainAlias(alias: string): string {
  const plain = plainAliases.get(alias) ?? plainHeading(alias);
  plainAliases.set(alias, plain);
  return plain;
}

/** For each name, the columns that have its best heading. A unit in brackets is ignored as a last resort. */
export function matchColumns<Name extends string>(
  headings: readonly string[],
  columns: Columns<Name>,
): Map<Name, number[]> {
  const matches = new Map<Name, number[]>();
  const taken = new Set<number>();
  for (const spellings of [headings, headings.map((heading) => heading.replace(/[([].*/s, ""))]) {
    const plain = spellings.map(plainHeading);
    for (const name of Object.keys(columns) as Name[]) {
      for (const alias of matches.has(name) ? [] : columns[name]) {
        const wanted = typeof alias === "string" ? plainAlias(alias) : alias;
        const fits = (heading: string): boolean =>
          typeof wanted === "string" ? heading === wanted : wanted.test(heading);
        if (!plain.some(fits)) continue;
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
  const hasByteOrderMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const top = bytes.subarray(0, 2 ** 20);
  const candidates: Candidate[] = [];
  for (const separator of SEPARATORS) {
    if (separator !== SEPARATORS[0] && !top.subarray(0, 2 ** 13).includes(separator)) continue;
    const scanner = new Scanner(top, separator, { offset: hasByteOrderMark ? 3 : 0, line: 1 });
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
): Candidate | undefined {
  let best: Candidate | undefined;
  let bestScore = 1;
  for (const candidate of candidates) {
    const filled = candidate.cells.filter((cell) => cell !== "");
    const words = filled.filter((cell) => /^\D/.test(cell));
    if (words.length === 0) continue;
    const score = matchColumns(words, columns).size + filled.length / (filled.length + 1);
    if (score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}
