import { findHeader, matchColumns, topRecords } from "./header.js";
import { isMissing } from "./number.js";
import { readBytes } from "./read-bytes.js";
import { parseTable, type TableOptions } from "./read-table.js";
import { COMMA, Scanner, textStart } from "./scanner.js";
import { isFigure } from "./sections.js";
import type { Table } from "./table.js";

/** A broker's export, less its titles, totals and footers. */
interface Statement<Name extends string> {
  /** Those with all the required columns, and at least one. Their rows know their own lines. */
  readonly tables: readonly Table<Name>[];
  readonly skipped: readonly Skipped[];
}

export interface Skipped {
  readonly line: number;
  readonly kind: "text" | "total" | "table";
  /** The row's first cell, or a table's header. */
  readonly text: string;
}

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  readonly bytes: Buffer;
}

const TOTAL = /^((grand|sub|account|portfolio|positions?)[ -]?)?totals?\b/i;
const TICKER = /^[A-Z\d^][A-Z\d./=-]*$/;
const NEWLINE = Buffer.from("\n");

/** Reads every table of a file that has the `required` columns, of which one must be `symbol`. */
export async function readStatement<Name extends string>(
  file: string,
  options: TableOptions<Name | "symbol">,
): Promise<Statement<Name | "symbol">> {
  const bytes = await readBytes(file, options.encoding);
  const { columns, named, required = [] } = options;
  const separator = findHeader(topRecords(bytes), columns, named)?.separator ?? COMMA;
  const groups: { header: Row; rows: Row[] }[] = [];
  const skipped: Skipped[] = [];
  let place: "outside" | "other table" | { symbol: number; width: number } = "outside";
  let followsBreak = true;
  for (const row of scanRows(bytes, separator)) {
    const { line, cells } = row;
    const filled = cells.filter((cell) => cell !== "");
    const isWords = filled.length > 1 && !filled.some(isFigure);
    const matches = isWords ? matchColumns(cells, columns, named) : undefined;
    if (matches && required.every((name) => matches.has(name))) {
      groups.push({ header: row, rows: [] });
      place = { symbol: matches.get("symbol")?.[0] ?? 0, width: filled.length };
    } else if (isWords && isOtherHeader(cells, followsBreak)) {
      skipped.push({ line, kind: "table", text: filled.join(", ") });
      place = "other table";
    } else if (filled.length > 0 && place !== "other table") {
      const kind = place === "outside" ? "text" : classify(cells, place);
      if (kind) skipped.push({ line, kind, text: filled[0] });
      else groups[groups.length - 1].rows.push(row);
    }
    followsBreak = filled.length <= 1;
  }
  // Without a header that fits, the plain reader says what is missing.
  if (groups.length === 0) return { tables: [parseTable(file, bytes, options)], skipped: [] };
  return { tables: groups.map(({ header, rows }) => joinRows(file, [header, ...rows], options)), skipped };
}

/** One sentence on what was skipped, or none. */
export function describeSkipped(file: string, skipped: readonly Skipped[]): string[] {
  const items = skipped
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, kind, text }) => {
      const shown = JSON.stringify(text.length > 30 ? `${text.slice(0, 30)}…` : text);
      return `${kind === "table" ? "the table from line" : "line"} ${line} (${shown})`;
    });
  return items.length > 0 ? [`Skipped in ${file}: ${items.join(", ")}.`] : [];
}

function* scanRows(bytes: Buffer, separator: number): Generator<Row> {
  const scanner = new Scanner(bytes, separator, textStart(bytes));
  while (scanner.offset < bytes.length) {
    const { offset, line } = scanner;
    const cells = scanner.read();
    let end = Math.min(scanner.offset, bytes.length);
    while (end > offset && (bytes[end - 1] === 10 || bytes[end - 1] === 13)) end--;
    yield { line, cells, bytes: bytes.subarray(offset, end) };
  }
}

/** Interactive Brokers marks each header. Elsewhere a row of words may be a position that lacks its figures. */
function isOtherHeader(cells: readonly string[], followsBreak: boolean): boolean {
  const words = cells.filter((cell) => cell !== "");
  const areHeadings = words.every((cell) => /\p{Ll}/u.test(cell) && !isMissing(cell) && cell.length <= 40);
  return cells[1] === "Header" || (followsBreak && areHeadings);
}

/** Undefined for a row of data. */
function classify(
  cells: readonly string[],
  { symbol, width }: { symbol: number; width: number },
): Skipped["kind"] | undefined {
  const filled = cells.filter((cell) => cell !== "");
  const name = cells[symbol] ?? "";
  if (TOTAL.test(name) || (isMissing(name) && cells.slice(0, 3).some((cell) => TOTAL.test(cell))))
    return "total";
  // In a narrow table, a ticker by itself is a position whose quantity was left out.
  if (filled.length === 1) return width <= 3 && filled[0] === name && TICKER.test(name) ? undefined : "text";
  return !filled.some(isFigure) && !TICKER.test(name) && filled.some((cell) => cell.length > 40)
    ? "text"
    : undefined;
}

function joinRows<Name extends string>(
  file: string,
  rows: readonly Row[],
  options: TableOptions<Name>,
): Table<Name> {
  let from = 1;
  const origins = rows.map(({ line, bytes }) => {
    const origin = { from, file, line };
    from += bytes.toString().split(/\r\n?|\n/).length;
    return origin;
  });
  const bytes = Buffer.concat(rows.flatMap((row) => [row.bytes, NEWLINE]));
  return parseTable(file, bytes, { ...options, origins });
}
