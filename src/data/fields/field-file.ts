import { InputError } from "../../core/errors.js";
import { append } from "../../core/lists.js";
import { formatDay } from "../day.js";
import type { ExchangeClock } from "../files/conventions.js";
import { dataRange, requireDays } from "../files/dated-rows.js";
import { nameOfFile } from "../files/file-names.js";
import { DATE_HEADINGS, SYMBOL_HEADINGS } from "../files/header.js";
import { type DecimalMark, isMissing, parseNumber } from "../files/number.js";
import {
  AVAILABLE_HEADINGS,
  findPublication,
  isPublicationHeading,
  publicationDays,
} from "../files/publication.js";
import { type ReadOptions, readTable } from "../files/read-table.js";
import { requireSymbols, symbolFinder } from "../files/symbols.js";
import type { Table } from "../files/table.js";
import type { Finding } from "../findings.js";
import { inspectUnmatched } from "../unmatched.js";
import { buildField, type GivenRows } from "./build-field.js";
import type { Field } from "./field.js";

const COLUMNS = {
  symbol: SYMBOL_HEADINGS,
  period: [
    /^(fiscal)?(period|quarter|year)end(ing|ed)?(date)?$/,
    "fiscal date ending",
    "datadate",
    "end_date",
  ],
  date: [...DATE_HEADINGS, /^report(ed)?date$/, "period", "month", "__index_level_0__"],
  available: AVAILABLE_HEADINGS,
  restated: [/^restated(date|on)?$/],
};
type FieldTable = Table<keyof typeof COLUMNS>;

const SAMPLED_CELLS = 50;

interface FieldFile {
  readonly fields: readonly Field[];
  readonly findings: readonly Finding[];
}

interface Dating extends Pick<GivenRows, "periods" | "knownOn"> {
  /** The columns that were read for it, and all that hold dates. */
  readonly used: readonly number[];
  readonly dateColumns: readonly number[];
}

/** A long file gives a field for each column of numbers. A wide one, with a column for each symbol, gives one. */
export async function readFields(
  file: string,
  priced: ReadonlySet<string>,
  options: ReadOptions & ExchangeClock,
): Promise<FieldFile> {
  const whole = await readTable(file, { ...options, onTable: undefined, columns: COLUMNS });
  const periodColumn = findPeriodColumn(whole);
  const table = whole.slice(...dataRange(whole, periodColumn));
  const { used, dateColumns, ...dating } = readDates(table, periodColumn, options);
  const { cells, matches, named } = table.header;
  const taken = [...used, ...dateColumns, ...named, ...[...matches.values()].flat()];
  const columns = [...cells.keys()].filter(
    (at) => cells[at] !== "" && !taken.includes(at) && holdsNumbers(table, at),
  );
  if (columns.length === 0) {
    throw new InputError(
      `${file} has no values. Give each row a symbol, a date and at least one column of numbers.`,
    );
  }
  const repeated = columns.find((at) => cells.indexOf(cells[at]) < at);
  if (repeated !== undefined)
    throw new InputError(`${file} has two columns named "${cells[repeated]}". Rename one.`);
  options.onTable?.(table, [...used, ...columns]);

  const find = symbolFinder([...priced]);
  const read = (column: number): Float64Array => table.numbers(column, parseValue);
  const given = new Map<string, GivenRows[]>();
  if (table.has("symbol")) {
    const rowsBySymbol = groupRows(table, find);
    for (const column of columns) {
      const values = read(column);
      given.set(
        cells[column],
        Array.from(rowsBySymbol, ([symbol, rows]) => ({ symbol, rows, ...dating, values })),
      );
    }
  } else if (columns.some((column) => find(cells[column]))) {
    const rows = [...dating.periods.keys()];
    const toRows = (at: number): GivenRows => ({
      symbol: find(cells[at]) ?? cells[at],
      rows,
      ...dating,
      values: read(at),
    });
    given.set(nameOfFile(file), columns.map(toRows));
  } else {
    throw new InputError(
      `${file} has no column "symbol", and none that is named after a symbol. If its values are the same for all symbols, move it to the folder "series".`,
    );
  }

  const conflict = (symbol: string, row: number, earlier: number): Error =>
    table.error(
      row,
      `${symbol} has other values for ${formatDay(dating.periods[row])} on line ${table.line(earlier)}. Remove one row, or date a restatement later in a column "published".`,
    );
  const built = Array.from(given, ([name, rows]) => ({
    name,
    table: nameOfFile(file),
    ...buildField(rows, conflict),
  }));
  const symbols = [...given.values()][0].map(({ symbol }) => symbol);
  return {
    fields: built.map(({ isDelayed: _, ...field }) => field),
    findings: [
      ...inspectUnmatched(file, symbols, priced),
      ...inspectTiming(
        table,
        built.some(({ isDelayed }) => isDelayed),
      ),
    ],
  };
}

function findPeriodColumn(table: FieldTable): number {
  if (table.has("period")) return table.indexOf("period");
  if (table.has("date")) return table.indexOf("date");
  const { cells } = table.header;
  const published = cells.findIndex(isPublicationHeading);
  if (published >= 0) return published;
  // pandas writes its index of dates without a heading.
  if (cells[0] === "" && !table.has("symbol")) return 0;
  throw new InputError(`${table.file} has no column of dates. Name one "date", "period_end" or "published".`);
}

function readDates(table: FieldTable, periodColumn: number, clock: ExchangeClock): Dating {
  const periods = requireDays(table, periodColumn);
  const { dateColumns, column: stated } = findPublication(table, periodColumn);
  // Beside a period's end, a plain date that follows it is the day of the report.
  const hasBoth =
    table.has("period") && table.has("date") && !/^time$/i.test(table.header.cells[table.indexOf("date")]);
  const column = stated ?? (hasBoth ? table.indexOf("date") : undefined);
  if (column === undefined)
    return { periods, knownOn: periods.map(() => Number.NaN), used: [periodColumn], dateColumns };
  const published = publicationDays(table, column, clock);
  const knownOn = table
    .days(column)
    .map((day, row) =>
      stated === undefined && day <= periods[row] ? Number.NaN : Math.max(day + 1, published[row]),
    );
  return { periods, knownOn, used: [periodColumn, column], dateColumns };
}

function groupRows(table: FieldTable, find: (name: string) => string | undefined): Map<string, number[]> {
  const rows = new Map<string, number[]>();
  for (const [row, symbol] of requireSymbols(table).entries()) append(rows, find(symbol) ?? symbol, row);
  return rows;
}

function parseValue(text: string, mark: DecimalMark): number {
  return /^(true|false)$/i.test(text) ? Number(/^t/i.test(text)) : parseNumber(text, mark);
}

/** A column of text is no field. One with a slip among its numbers is, so that the slip is reported. */
function holdsNumbers(table: FieldTable, column: number): boolean {
  let [numbers, texts] = [0, 0];
  for (let row = 0; row < table.rowCount && numbers + texts < SAMPLED_CELLS; row++) {
    const text = table.text(row, column);
    if (isMissing(text)) continue;
    if (Number.isNaN(parseValue(text, ".")) && Number.isNaN(parseValue(text, ","))) texts++;
    else numbers++;
  }
  return numbers > 0 && numbers >= texts;
}

function inspectTiming(table: FieldTable, isDelayed: boolean): Finding[] {
  const problems = [
    isDelayed &&
      'has values with no date of publication, which are seen 45 days after their period. If they were known sooner, add a column "published".',
    table.has("restated") &&
      "has a column of restatements. Its values are seen from their first publication, although they may have been revised since.",
  ];
  return problems.flatMap((problem) =>
    problem
      ? { level: "warning", kind: `timing of ${table.file} ${problem}`, message: `${table.file} ${problem}` }
      : [],
  );
}
