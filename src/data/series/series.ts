import { InputError } from "../../core/errors.js";
import { adjustmentFactors, placeActions } from "../adjustment.js";
import { actionsFor } from "../files/action-files.js";
import { nameOfFile } from "../files/file-names.js";
import { type DecimalMark, parseNumber, parseSplit } from "../files/number.js";
import { findPublication, publicationDays } from "../files/publication.js";
import { readBytes } from "../files/read-bytes.js";
import { splitSections } from "../files/sections.js";
import { loosely } from "../files/symbols.js";
import { describeUse, type TableUse } from "../files/usage.js";
import { type Finding, type Report, reporter } from "../findings.js";
import type { Series } from "../market.js";
import { detectLayout, usedColumns } from "../prices/layout.js";
import {
  inspectLastLine,
  type PriceOptions,
  parsePriceTable,
  readBars,
  type SymbolRows,
  symbolRows,
} from "../prices/price-file.js";
import { barRows, pick } from "../prices/rows.js";
import { checkImpliedOrder, unknownHeader } from "../prices/unknown-columns.js";
import { FRENCH_MISSING, isFrenchTable, returnPeriod } from "./french.js";
import { assumePublication, findFilledRows, LEAST_SLOW_GAP, usualGap } from "./frequency.js";

interface SeriesFile {
  readonly series: readonly Series[];
  readonly findings: readonly Finding[];
  readonly use: TableUse;
}

interface SeriesSource extends SymbolRows {
  /** The column that dates each row's publication. */
  readonly publication?: number;
  readonly isFrench: boolean;
}

/** A daily series' blank is a holiday, and carries the last value, if it is within this many days of it. */
const LONGEST_HOLIDAY = 7;
const DAYS_A_MONTH = 31;

export async function readSeries(file: string, options: PriceOptions): Promise<SeriesFile> {
  return parseSeries(file, await readBytes(file, options.encoding), options);
}

/**
 * A file of one value a date gives a series of the file's name; one of several, or one of Kenneth French's, gives
 * each its heading. Of several tables in a file, the first is read.
 */
export function parseSeries(file: string, bytes: Buffer, options: PriceOptions): SeriesFile {
  const [first, ...others] = splitSections(bytes);
  const layout = detectLayout(parsePriceTable(file, first.bytes, options), options.named);
  const { table, dateColumn } = layout;
  const { dateColumns, column: publication } = findPublication(table, dateColumn);
  const placements = layout.placements.filter(({ columns }) => !dateColumns.includes(columns.close));
  if (layout.placements.length === 0 && table.rowCount > 0 && table.header.cells.length > 1)
    throw unknownHeader(table, dateColumn);
  if (placements.length === 0 || table.rowCount === 0) {
    throw new InputError(`${file} has no values. Give a date and a value in each row.`);
  }
  checkImpliedOrder(layout);
  const findings = others.map(
    ({ line, title }): Finding => ({
      level: "warning",
      kind: "further table",
      message: `${file}, line ${line}: a further table${title && `, "${title}",`} is not read. To use it, save it as a file of its own.`,
    }),
  );
  const isFrench = isFrenchTable(table, bytes);
  const series = Array.from(symbolRows({ ...layout, placements }, options.timeZone), (rows) => {
    const heading = isFrench && table.header.cells[0] === "" && table.header.cells[rows.columns.close];
    const symbol = placements.length === 1 ? heading || nameOfFile(file) : rows.symbol;
    return seriesFrom({ ...rows, symbol, publication, isFrench }, options, findings);
  }).filter(({ days }) => days.length > 0);
  const used = [
    ...usedColumns({ ...layout, placements }),
    ...(publication === undefined ? [] : [publication]),
  ];
  return { series, findings, use: describeUse(table, used) };
}

function seriesFrom(source: SeriesSource, options: PriceOptions, findings: Finding[]): Series {
  const { symbol: name, columns, table, stamps, publication, isFrench } = source;
  const report = reporter(findings, name, (row) => `${table.place(row)}: ${name}`);
  const column = table
    .numbers(columns.close, parseLevel)
    .map((value) => (isFrench && FRENCH_MISSING.includes(value) ? NaN : value));
  const published = publication === undefined ? undefined : publicationDays(table, publication, options);
  if (published) blankRevisions(column, stamps.days, published, report);
  const isTraded = isFund(source, column, options);
  if (!isTraded) inspectLastLine(source, columns.close, column, actionsFor(options.stated, name), report);
  const factors = isTraded ? totalReturnFactors(source, options, findings) : undefined;

  let rows = barRows(table, stamps, column, report);
  const daysAt = (): Int32Array => new Int32Array(pick(stamps.days, rows));
  const isMacro = !isTraded && !isFrench;
  const filled =
    isMacro &&
    !published &&
    usualGap(daysAt()) < LEAST_SLOW_GAP &&
    findFilledRows(daysAt(), pick(column, rows));
  if (filled) {
    const problem =
      "changes only at regular intervals, so it is taken for a slow series that was filled forward, and each value is seen 45 days after its period.";
    report("warning", "filled", rows[0], `${problem} If they were known sooner, add a column "available".`);
    rows = Int32Array.from(filled, (at) => rows[at]);
  }
  // A lone value among the rows of other series is not a daily one.
  const gap = rows.length > 1 ? usualGap(daysAt()) : table.rowCount > LEAST_SLOW_GAP ? DAYS_A_MONTH : 1;
  if (isMacro && gap < LEAST_SLOW_GAP) rows = carryOverHolidays(column, stamps.days, rows, published);

  const days = daysAt();
  const assumed = assumePublication(days, gap);
  const knownOn = new Int32Array(days.length);
  for (let at = 0, latest = -Infinity; at < days.length; at++) {
    const stated = published?.[rows[at]] ?? NaN;
    latest = Math.max(latest, Number.isNaN(stated) ? assumed[at] : stated);
    knownOn[at] = latest;
  }
  return {
    name,
    days,
    knownOn,
    values: pick(column, rows),
    factors,
    period: isFrench ? returnPeriod(gap) : undefined,
  };
}

/** A yield of `4.5%` is 4.5, like one written without the sign. */
function parseLevel(text: string, mark: DecimalMark): number {
  return parseNumber(text.replace(/\s*%$/, ""), mark);
}

/** Where a date's value was published more than once, the first release is what could be known soonest. */
function blankRevisions(
  values: Float64Array,
  days: Float64Array,
  published: Float64Array,
  report: Report,
): void {
  const firstRelease = new Map<number, number>();
  const rows = [...values.keys()].filter((row) => !Number.isNaN(values[row] + published[row]));
  for (const row of rows)
    firstRelease.set(days[row], Math.min(firstRelease.get(days[row]) ?? Infinity, published[row]));
  for (const row of rows.filter((at) => published[at] !== firstRelease.get(days[at]))) {
    report("detail", "revision", row, "revises a value that was published earlier. The first is used.");
    values[row] = NaN;
  }
}

/** Fills the blank rows that closely follow a value and precede another, and returns all rows with values, in order. */
function carryOverHolidays(
  values: Float64Array,
  days: Float64Array,
  rows: Int32Array,
  published?: Float64Array,
): Int32Array {
  const blanks = new Map(
    [...values.keys()].filter((row) => Number.isNaN(values[row])).map((row) => [days[row], row]),
  );
  if (blanks.size === 0) return rows;
  const filled: number[] = [];
  rows.forEach((row, at) => {
    filled.push(row);
    const next = days[rows[at + 1]];
    for (let day = days[row] + 1; day < next && next - days[row] <= LONGEST_HOLIDAY; day++) {
      const blank = blanks.get(day);
      if (blank === undefined) continue;
      values[blank] = values[row];
      if (published) published[blank] = Math.max(published[row], day);
      filled.push(blank);
    }
  });
  return Int32Array.from(filled);
}

/** An index or a yield may come in the same columns, but has no splits, dividends or volume, and may reach zero. */
function isFund(
  { symbol, table, columns }: SymbolRows,
  close: Float64Array,
  { stated }: PriceOptions,
): boolean {
  const differs = (column: number | undefined, usual: (row: number) => number): boolean =>
    column !== undefined &&
    table.numbers(column, parseSplit).some((value, row) => value > 0 && value !== usual(row));
  return (
    differs(columns.adjustedClose, (row) => close[row]) ||
    differs(columns.dividend, () => 0) ||
    differs(columns.split, () => 1) ||
    (close.every((price) => !(price <= 0)) &&
      (differs(columns.volume, () => 0) || stated?.has(loosely(symbol)) === true))
  );
}

function totalReturnFactors(
  source: SymbolRows,
  options: PriceOptions,
  findings: Finding[],
): Float64Array | undefined {
  const { open: _open, high: _high, low: _low, ...columns } = source.columns;
  const own = options.stated?.get(loosely(source.symbol)) ?? [];
  const found: Finding[] = [];
  const bars = readBars(
    { ...source, columns },
    { ...options, stated: new Map([[loosely(source.symbol), own]]) },
    found,
  );
  findings.push(...found);
  const isSound = found.every(({ level }) => level !== "fault");
  return bars?.actions?.length && isSound ? adjustmentFactors(bars.close, placeActions(bars)) : undefined;
}
