import { indexFrom } from "../day.js";
import type { Conventions } from "../files/conventions.js";
import { type DecimalMark, parseNumber } from "../files/number.js";
import { readTable } from "../files/read-table.js";
import type { Stamps } from "../files/table.js";

import { type Finding, type Report, reporter } from "../findings.js";
import type { Bars } from "../market.js";
import { barsFrom, type Numbers } from "./bars.js";
import { impliedPriceHeader, PRICE_COLUMNS, type PriceTable, twoLevelHeader } from "./columns.js";
import { tradingDays } from "./dates.js";
import { detectLayout, type Layout, type Placement } from "./layout.js";
import { barRows, pick } from "./rows.js";

export interface PriceOptions extends Conventions {
  readonly timeZone?: string;
  /** Left out for all. */
  readonly symbols?: readonly string[];
}

export interface Prices {
  readonly bars: readonly Bars[];
  /** Every symbol of the source, whether it was asked for or not. */
  readonly symbols: readonly string[];
  readonly findings: readonly Finding[];
}

export interface SymbolRows extends Omit<Placement, "rows"> {
  readonly table: PriceTable;
  readonly stamps: Stamps;
}

export function readPriceTable(file: string, conventions: Conventions): Promise<PriceTable> {
  return readTable(file, {
    ...conventions,
    columns: PRICE_COLUMNS,
    knownHeader: twoLevelHeader,
    impliedHeader: impliedPriceHeader,
  });
}

export async function readPriceFile(file: string, options: PriceOptions): Promise<Prices> {
  const layout = detectLayout(await readPriceTable(file, options));
  const wanted = options.symbols && new Set(options.symbols);
  const placements = layout.placements.filter(({ symbol }) => wanted?.has(symbol) ?? true);
  const findings: Finding[] = [];
  const bars: Bars[] = [];
  for (const rows of symbolRows({ ...layout, placements }, options.timeZone)) {
    const entry = readBars(rows, findings);
    const message = `${rows.table.file} has no prices for ${rows.symbol}.`;
    if (entry) bars.push(entry);
    else findings.push({ level: "warning", kind: "empty", symbol: rows.symbol, message });
  }
  return { bars, symbols: layout.placements.map(({ symbol }) => symbol), findings };
}

/** Each symbol's own rows, with their dates. */
export function* symbolRows(layout: Layout, timeZone?: string): Generator<SymbolRows> {
  const { table, dateColumn, placements } = layout;
  if (table.isCut) {
    throw table.error(
      table.rowCount - 1,
      "the file stops in the middle of this row. Download it again, or remove the row.",
    );
  }

  let shared: Stamps | undefined;
  for (const { symbol, columns, rows } of placements) {
    const own = rows ? table.select(rows) : table;
    const stamps = shared ?? tradingDays(own, dateColumn, timeZone);
    if (!rows) shared = stamps;
    yield { symbol, columns, table: own, stamps };
  }
}

/** Undefined where no row has a close. */
export function readBars(
  { symbol, columns, table, stamps }: SymbolRows,
  findings: Finding[],
): Bars | undefined {
  const reportRow = reporter(findings, symbol, (row) => `${table.file}, line ${table.line(row)}: ${symbol}`);
  const parsed = Object.entries(columns).map(
    ([name, column]) => [name, table.numbers(column, name === "split" ? parseSplit : parseNumber)] as const,
  );
  const inTable = Object.fromEntries(parsed) as Numbers;
  const rows = barRows(table, stamps, inTable.close, reportRow);
  if (rows.length === 0) return undefined;
  const numbers = Object.fromEntries(parsed.map(([name, values]) => [name, pick(values, rows)])) as Numbers;
  const days = new Int32Array(pick(stamps.days, rows));
  for (let row = 0; rows.length < table.rowCount && row < table.rowCount; row++) {
    const bar = Number.isNaN(inTable.close[row]) ? indexFrom(days, stamps.days[row]) : 0;
    if (bar === 0 || bar === days.length) continue;
    reportRow("detail", "no close", row, "has no close, and so no bar.");
    carryAction(inTable, row, numbers, bar);
  }
  const report: Report = (level, kind, bar, problem) => reportRow(level, kind, rows[bar], problem);
  return barsFrom(symbol, days, numbers, table.header.cells, report);
}

/** A split may be written as `4:1` or `4/1`. */
export function parseSplit(text: string, mark: DecimalMark): number {
  const [after, before = "1", ...rest] = text.split(/\s*(?:[:/]|-?for-?)\s*/);
  const ratio = parseNumber(after, mark) / parseNumber(before, mark);
  return rest.length === 0 && Number.isFinite(ratio) ? ratio : NaN;
}

/** A split or dividend on a row without a close takes effect on the next bar. */
function carryAction(from: Numbers, row: number, { split, dividend }: Numbers, bar: number): void {
  if (dividend && from.dividend?.[row])
    dividend[bar] = (dividend[bar] || 0) + from.dividend[row] / (split?.[bar] || 1);
  if (split && from.split?.[row]) split[bar] = (split[bar] || 1) * from.split[row];
}
