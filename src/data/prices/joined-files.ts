import { basename, dirname } from "node:path";
import { append } from "../../core/lists.js";
import { formatCell } from "../csv.js";
import { formatDay } from "../day.js";
import { parseStamp } from "../files/date.js";
import { dataRange } from "../files/dated-rows.js";
import { MAX_FILE_BYTES, tooLarge } from "../files/limits.js";
import type { Origin } from "../files/table.js";
import { hasWideHeader, type PriceTable } from "./columns.js";
import { cutRow, type PriceOptions, parsePriceTable, readPriceTable } from "./price-file.js";

const NEWLINE = Buffer.from("\n");

/** Whether a folder's first two files show that it is split by date: the first holds one day, or they share a symbol. */
export function isSplitByDate([first, second]: readonly PriceTable[]): boolean {
  if (second === undefined || first.rowCount === 0 || !first.has("symbol")) return false;
  const isOneDay = first.has("date")
    ? new Set(first.texts("date")).size === 1
    : dateInName(first.file) !== undefined;
  const symbols = new Set(first.texts("symbol"));
  return isOneDay || (second.has("symbol") && second.texts("symbol").some((symbol) => symbols.has(symbol)));
}

function dateInName(file: string): string | undefined {
  const parts = /(?<!\d)(\d{4})[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)/.exec(basename(file));
  const stamp = parts && parseStamp(parts.slice(1).join("-"), "day-first");
  return stamp ? formatDay(stamp.day) : undefined;
}

/**
 * Reads files that each hold a part of their symbols' histories, such as a day or a year. Those with the same
 * header become one table, whose rows still know their own files and lines. `opened` are the first files' tables.
 */
export async function joinFiles(
  files: readonly string[],
  options: PriceOptions,
  opened: readonly PriceTable[],
): Promise<PriceTable[]> {
  const groups = new Map<string, Part[]>();
  for (const [index, file] of files.entries()) {
    const part = takeRows(opened[index] ?? (await readPriceTable(file, options)));
    append(groups, part.header ?? file, part);
  }
  return Array.from(groups, ([header, parts]) => parts[0].whole ?? joinParts(header, parts, options));
}

interface Part {
  readonly file: string;
  /** Left out for a file that stays `whole`, because its name is its symbol. */
  readonly header?: string;
  readonly whole?: PriceTable;
  readonly rows: Buffer;
  readonly firstLine: number;
  readonly lastLine: number;
}

function takeRows(whole: PriceTable): Part {
  const { file, header } = whole;
  const date = whole.has("date") ? undefined : dateInName(file);
  const [start, end] = whole.has("date") ? dataRange(whole, whole.indexOf("date")) : [0, whole.rowCount];
  const table = whole.slice(start, end);
  if (table.isCut) throw cutRow(table);
  const lines = {
    firstLine: end > start ? table.line(0) : 1,
    lastLine: end > start ? table.line(end - start - 1) : 1,
  };
  if (start > 0 || !(table.has("symbol") || hasWideHeader(table)))
    return { file, whole, rows: NEWLINE, ...lines };
  const cells = [...(date ? ["date"] : []), ...header.cells];
  const rows = date
    ? Buffer.from(
        table
          .rowBytes()
          .toString()
          .replace(/^(?=.*[\p{L}\d])/gmu, `${date}${header.separator}`),
      )
    : table.rowBytes();
  return { file, header: cells.map(formatCell).join(header.separator), rows, ...lines };
}

function joinParts(header: string, parts: readonly Part[], options: PriceOptions): PriceTable {
  const name = parts.length === 1 ? parts[0].file : dirname(parts[0].file);
  if (parts.reduce((size, { rows }) => size + rows.length, 0) > MAX_FILE_BYTES)
    throw tooLarge(name, MAX_FILE_BYTES);
  let from = 2;
  const origins = parts.map(({ file, firstLine, lastLine }): Origin => {
    const origin = { from, file, line: firstLine };
    from += lastLine - firstLine + 1;
    return origin;
  });
  const bytes = Buffer.concat([
    Buffer.from(header),
    NEWLINE,
    ...parts.flatMap(({ rows }) => [rows, NEWLINE]),
  ]);
  return parsePriceTable(name, bytes, { ...options, origins });
}
