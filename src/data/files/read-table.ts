import { isUtf8 } from "node:buffer";
import { InputError } from "../../core/errors.js";
import type { Conventions } from "./conventions.js";
import { scanGrid } from "./grid.js";
import { type Candidate, type Columns, findHeader, matchColumns, topRecords } from "./header.js";
import { readBytes } from "./read-bytes.js";
import { Scanner } from "./scanner.js";
import { Table } from "./table.js";

export interface TableOptions<Name extends string> extends Conventions {
  readonly columns: Columns<Name>;
  /** Columns without which the file is refused. */
  readonly required?: readonly NoInfer<Name>[];
  /** For a header known by its look and not by its count of known headings: the headings that it stands for. */
  readonly knownHeader?: (cells: readonly string[]) => readonly string[] | undefined;
  /** For files that may have no header: the headings of such a file, given its first row. */
  readonly impliedHeader?: (cells: readonly string[]) => readonly string[] | undefined;
}

/**
 * Reads a table as people save it: separated by commas, semicolons, tabs or bars, under title rows, with
 * empty rows, compressed or as Parquet.
 *
 *     const table = await readTable(file, {
 *       columns: { symbol: SYMBOL_HEADINGS, quantity: ["quantity", "shares"] },
 *       required: ["symbol", "quantity"],
 *     });
 *     const quantities = table.numbers("quantity");
 */
export async function readTable<Name extends string>(
  file: string,
  options: TableOptions<Name>,
): Promise<Table<Name>> {
  return parseTable(file, await readBytes(file), options);
}

/** `file` names the bytes in errors. */
export function parseTable<Name extends string>(
  file: string,
  bytes: Buffer,
  options: TableOptions<Name>,
): Table<Name> {
  if (!isUtf8(bytes) || bytes.subarray(0, 4).includes(0)) {
    throw new InputError(`${file} is not UTF-8 text. Save it as "CSV UTF-8".`);
  }
  const candidates = topRecords(bytes);
  if (candidates.length === 0) throw new InputError(`${file} is empty.`);
  const found =
    candidates.find(({ cells }) => options.knownHeader?.(cells)) ?? findHeader(candidates, options.columns);
  const top = found ?? candidates.find(({ cells }) => options.impliedHeader?.(cells)) ?? candidates[0];
  const implied = found ? undefined : options.impliedHeader?.(top.cells);
  const cells = implied ?? options.knownHeader?.(top.cells) ?? top.cells;
  const matches = matchColumns(cells, options.columns);
  const missing = options.required?.find((name) => !matches.has(name));
  if (missing !== undefined) throw missingColumn(file, top, missing, options.columns[missing]);

  const scanner = new Scanner(bytes, top.separator, top);
  if (!implied) scanner.read();
  const headerLine = Buffer.from(bytes.toString("utf8", top.offset, scanner.offset).trimEnd());
  const grid = scanGrid(file, scanner, cells.length, headerLine);
  const header = { cells, matches, above: top.above, separator: String.fromCharCode(top.separator) };
  return new Table(file, header, grid, options);
}

function missingColumn(
  file: string,
  { line, cells }: Candidate,
  name: string,
  aliases: readonly (string | RegExp)[],
): InputError {
  const headings = aliases.filter((alias) => typeof alias === "string").slice(0, 3);
  return new InputError(
    `${file} has no column for the ${name}: line ${line} has ${JSON.stringify(cells.join(", ").slice(0, 120))}. ` +
      `Name one ${headings.map((heading) => `"${heading}"`).join(" or ")}.`,
  );
}
