import { isUtf8 } from "node:buffer";
import { InputError } from "../../core/errors.js";
import type { Conventions } from "./conventions.js";
import { scanGrid } from "./grid.js";
import {
  type Candidate,
  type Columns,
  findHeader,
  findNamed,
  IGNORE,
  matchColumns,
  type NamedColumns,
  resolveName,
  topRecords,
} from "./header.js";
import { readBytes } from "./read-bytes.js";
import { Scanner } from "./scanner.js";
import { type Origin, Table } from "./table.js";

/** What the loader of a folder passes to each of its readers. */
export interface ReadOptions extends Conventions {
  readonly named?: NamedColumns;
  /** Called with each table, and any columns that are used without a known heading. The rest go unused. */
  readonly onTable?: (table: Table<string>, alsoUsed?: readonly number[]) => void;
}

export interface TableOptions<Name extends string> extends ReadOptions {
  readonly columns: Columns<Name>;
  /** Columns without which the file is refused. */
  readonly required?: readonly NoInfer<Name>[];
  /** For a header known by its look and not by its count of known headings: the headings that it stands for. */
  readonly knownHeader?: (cells: readonly string[]) => readonly string[] | undefined;
  /**
   * For files with no heading that is known: the headings of such a file, given its first row of data.
   * It returns `above` itself where the record above that row is the header.
   */
  readonly impliedHeader?: (
    cells: readonly string[],
    above: readonly string[],
  ) => readonly string[] | undefined;
  readonly origins?: readonly Origin[];
}

/**
 * Reads a table as people save it: separated by commas, semicolons, tabs or bars, under title rows, with
 * empty rows, compressed, or as Parquet or a workbook.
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
  return parseTable(file, await readBytes(file, options.encoding), options);
}

/** `file` names the bytes in errors. */
export function parseTable<Name extends string>(
  file: string,
  bytes: Buffer,
  options: TableOptions<Name>,
): Table<Name> {
  if (!isUtf8(bytes) || bytes.subarray(0, 4).includes(0)) {
    throw new InputError(
      `${file} is not UTF-8 text. Save it as "CSV UTF-8", or give its encoding, as in --encoding windows-1252.`,
    );
  }
  const candidates = topRecords(bytes);
  if (candidates.length === 0) throw new InputError(`${file} is empty.`);
  const { columns, named = [] } = options;
  const found =
    candidates.find(({ cells }) => options.knownHeader?.(cells)) ?? findHeader(candidates, columns, named);
  const top =
    found ?? candidates.find(({ cells, above }) => options.impliedHeader?.(cells, above)) ?? candidates[0];
  const implied = found ? undefined : options.impliedHeader?.(top.cells, top.above);
  const cells = implied ?? options.knownHeader?.(top.cells) ?? top.cells;
  const matches = matchColumns(cells, columns, named);
  const missing = options.required?.find((name) => !matches.has(name));
  if (missing !== undefined) throw missingColumn(file, top, missing, columns[missing]);

  const scanner = new Scanner(bytes, top.separator, top);
  if (!implied) scanner.read();
  const headerLine = Buffer.from(bytes.toString("utf8", top.offset, scanner.offset).trimEnd());
  const grid = scanGrid(file, scanner, cells.length, headerLine);
  const header = {
    cells,
    matches,
    above: top.above,
    separator: String.fromCharCode(top.separator),
    named: named.flatMap(([name, heading]) =>
      name === IGNORE || resolveName(name, columns) ? findNamed(cells, heading) : [],
    ),
    isImplied: implied !== undefined && implied !== top.above,
  };
  const table = new Table(file, header, grid, options);
  options.onTable?.(table);
  return table;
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
