import { InputError } from "../../core/errors.js";
import { adjustmentFactors, placeActions } from "../adjustment.js";
import { DAY_MILLISECONDS, type Day } from "../day.js";
import { type DecimalMark, parseNumber } from "../files/number.js";
import { nameOfFile } from "../files/symbols.js";
import { type Finding, reporter } from "../findings.js";
import type { Series } from "../market.js";

import { detectLayout } from "./layout.js";
import {
  type PriceOptions,
  parseSplit,
  readBars,
  readPriceTable,
  type SymbolRows,
  symbolRows,
} from "./price-file.js";
import { barRows, pick } from "./rows.js";

const PUBLICATION_LAG_DAYS = 45;

/** A file of one value a date gives a series of the file's name; one of several gives each its heading. */
export async function readSeries(
  file: string,
  options: PriceOptions,
  findings: Finding[],
): Promise<Series[]> {
  const layout = detectLayout(await readPriceTable(file, options));
  const availableColumn = layout.table.has("available") ? layout.table.indexOf("available") : undefined;
  const placements = layout.placements.filter(({ columns }) => columns.close !== availableColumn);
  if (placements.length === 0 || layout.table.rowCount === 0) {
    throw new InputError(`${file} has no values. Give a date and a value in each row.`);
  }
  return Array.from(symbolRows({ ...layout, placements }, options.timeZone), (rows) =>
    seriesFrom(placements.length === 1 ? { ...rows, symbol: nameOfFile(file) } : rows, findings),
  ).filter(({ days }) => days.length > 0);
}

function seriesFrom(source: SymbolRows, findings: Finding[]): Series {
  const { symbol: name, columns, table, stamps } = source;
  const column = table.numbers(columns.close, parseLevel);
  const factors = isFund(source, column) ? totalReturnFactors(source, findings) : undefined;
  if (!factors) carryForward(column, stamps.days);
  const report = reporter(findings, name, (row) => `${table.file}, line ${table.line(row)}: ${name}`);
  const rows = barRows(table, stamps, column, report);
  const days = new Int32Array(pick(stamps.days, rows));
  const available = table.has("available") ? pick(table.days("available"), rows) : undefined;
  return { name, days, knownOn: publicationDays(days, available), values: pick(column, rows), factors };
}

/** A yield of `4.5%` is 4.5, like one written without the sign. */
function parseLevel(text: string, mark: DecimalMark): number {
  return parseNumber(text.replace(/\s*%$/, ""), mark);
}

function carryForward(values: Float64Array, days: Float64Array): void {
  const dated = [...days.keys()].filter((row) => !Number.isNaN(days[row])).sort((a, b) => days[a] - days[b]);
  for (let at = 1; at < dated.length; at++) {
    if (Number.isNaN(values[dated[at]])) values[dated[at]] = values[dated[at - 1]];
  }
}

/** An index or a yield may come in the same columns, but has no splits or dividends, and may reach zero. */
function isFund(
  { table, columns: { adjustedClose, dividend, split } }: SymbolRows,
  close: Float64Array,
): boolean {
  const differs = (column: number | undefined, usual: (row: number) => number): boolean =>
    column !== undefined &&
    table.numbers(column, parseSplit).some((value, row) => value > 0 && value !== usual(row));
  return differs(adjustedClose, (row) => close[row]) || differs(dividend, () => 0) || differs(split, () => 1);
}

function totalReturnFactors(source: SymbolRows, findings: Finding[]): Float64Array | undefined {
  const { open: _open, high: _high, low: _low, volume: _volume, ...columns } = source.columns;
  const found: Finding[] = [];
  const bars = readBars({ ...source, columns }, found);
  findings.push(...found);
  const isSound = found.every(({ level }) => level !== "fault");
  return bars && isSound ? adjustmentFactors(bars.close, placeActions(bars)) : undefined;
}

/** From `available` where given; otherwise a day late if daily, and 45 days after its period if slower. */
function publicationDays(days: Int32Array, available?: Float64Array): Int32Array {
  const gaps = days
    .subarray(1)
    .map((day, at) => day - days[at])
    .sort();
  const usualGap = gaps[(gaps.length - 1) >> 1] ?? 1;
  const knownOn = new Int32Array(days.length);
  for (let at = 0, latest = -Infinity; at < days.length; at++) {
    const stated = available?.[at] ?? NaN;
    const usual = usualGap < 5 ? days[at] + 1 : periodEnd(days[at], usualGap) + PUBLICATION_LAG_DAYS;
    latest = Math.max(latest, Number.isNaN(stated) ? usual : stated);
    knownOn[at] = latest;
  }
  return knownOn;
}

/** A week is dated by its end. A longer period is dated by its start, as at FRED, or late in its last month. */
function periodEnd(day: Day, gap: number): Day {
  if (gap < 25) return day;
  const date = new Date(day * DAY_MILLISECONDS);
  const months = date.getUTCDate() > 20 ? 1 : Math.round(gap / 30.44);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months, 0) / DAY_MILLISECONDS;
}
