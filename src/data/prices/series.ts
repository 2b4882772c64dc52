import { InputError } from "../../math/errors.js";
import { adjustmentFactors, placeActions } from "../adjustment.js";
import { DAY_MILLISECONDS, type Day } from "../day.js";
import { type DecimalMark, parseNumber } from "../files/number.js";
import { nameOfFile } from "../files/symbols.js";
import { type Finding, reporter } from "../findings.js";
import type { Series } from "../market.js";
import { tradingDays } from "./dates.js";
import { type Layout, layoutOf } from "./layout.js";
import { type PriceOptions, pricesIn, readPriceTable } from "./price-file.js";
import { barRows, pick } from "./rows.js";

const PUBLICATION_LAG_DAYS = 45;

/** A file of one value a date gives a series of the file's name; one of several gives each its heading. */
export async function readSeries(
  file: string,
  options: PriceOptions,
  findings: Finding[],
): Promise<Series[]> {
  const layout = layoutOf(await readPriceTable(file, options));
  const { table } = layout;
  const stamps = tradingDays(table, layout.dateColumn, options.timeZone);
  const available = table.has("available") ? table.days("available") : undefined;
  const placements = layout.placements.filter(
    ({ columns }) => !available || columns.close !== table.indexOf("available"),
  );
  if (placements.length === 0 || table.rowCount === 0)
    throw new InputError(`${file} has no values. Give a date and a value in each row.`);
  return placements.flatMap((placement) => {
    const { close, adjustedClose, dividend, split } = placement.columns;
    const name = placements.length === 1 ? nameOfFile(file) : placement.symbol;
    const column = table.numbers(close ?? 0, parseLevel);
    if (!column.some((value) => !Number.isNaN(value))) return [];
    const isFund = (adjustedClose ?? dividend ?? split) !== undefined;
    if (!isFund) carryForward(column, stamps.days, placement.rows);
    const report = reporter(findings, name, (row) => `${file}, line ${table.line(row)}: ${name}`);
    const rows = barRows(table, stamps, column, placement.rows, report);
    const days = new Int32Array(pick(stamps.days, rows));
    const values = pick(column, rows);
    const knownOn = publicationDays(days, available && pick(available, rows));
    const factors = isFund
      ? totalReturnFactors({ ...layout, placements: [placement] }, options, findings)
      : undefined;
    return { name, days, knownOn, values, factors };
  });
}

/** A yield of `4.5%` is 4.5, like one written without the sign. */
function parseLevel(text: string, mark: DecimalMark): number {
  return parseNumber(text.replace(/\s*%$/, ""), mark);
}

function carryForward(
  values: Float64Array,
  days: Float64Array,
  rows: readonly number[] = [...days.keys()],
): void {
  const dated = rows.filter((row) => !Number.isNaN(days[row])).sort((a, b) => days[a] - days[b]);
  for (let at = 1; at < dated.length; at++) {
    if (Number.isNaN(values[dated[at]])) values[dated[at]] = values[dated[at - 1]];
  }
}

/** An index or a yield has no splits or dividends, and may be zero or below. */
function totalReturnFactors(
  layout: Layout,
  options: PriceOptions,
  findings: Finding[],
): Float64Array | undefined {
  const { table, placements } = layout;
  const { open: _open, high: _high, low: _low, volume: _volume, ...columns } = placements[0].columns;
  if (table.numbers(columns.close ?? 0).some((value) => value <= 0)) return undefined;
  const prices = pricesIn(
    { ...layout, placements: [{ ...placements[0], columns }] },
    { ...options, symbols: undefined },
  );
  const [bars] = prices.bars;
  const faults = prices.findings.filter(({ level }) => level === "fault");
  if (bars?.actions?.length === 0) return undefined;
  findings.push(...faults);
  return bars && faults.length === 0 ? adjustmentFactors(bars.close, placeActions(bars)) : undefined;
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
