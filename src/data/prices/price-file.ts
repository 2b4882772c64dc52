import { countUpTo } from "../../math/statistics.js";
import { type DecimalMark, parseNumber } from "../files/number.js";
import { readTable } from "../files/read-table.js";
import type { Conventions } from "../files/table.js";
import { type Finding, type Report, reporter } from "../findings.js";
import type { Bars } from "../market.js";
import { barsFrom, type Numbers } from "./bars.js";
import { impliedPriceHeader, PRICE_COLUMNS, type PriceTable } from "./columns.js";
import { tradingDays } from "./dates.js";
import { type Layout, layoutOf } from "./layout.js";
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

export function readPriceTable(file: string, conventions: Conventions): Promise<PriceTable> {
  return readTable(file, { ...conventions, columns: PRICE_COLUMNS, impliedHeader: impliedPriceHeader });
}

export async function readPriceFile(file: string, options: PriceOptions): Promise<Prices> {
  return pricesIn(layoutOf(await readPriceTable(file, options)), options);
}

export function pricesIn({ table, dateColumn, placements }: Layout, options: PriceOptions): Prices {
  if (table.isCut)
    throw table.error(
      table.rowCount - 1,
      "the file stops in the middle of this row. Download it again, or remove the row.",
    );
  const stamps = tradingDays(table, dateColumn, options.timeZone);
  const parsed = new Map<number, Float64Array>();
  const numbersOf = (name: string, column: number): Float64Array => {
    const values = parsed.get(column) ?? table.numbers(column, name === "split" ? parseSplit : parseNumber);
    parsed.set(column, values);
    return values;
  };
  const wanted = options.symbols && new Set(options.symbols);
  const findings: Finding[] = [];
  const bars: Bars[] = [];
  for (const { symbol, columns, rows: candidates } of placements) {
    if (wanted && !wanted.has(symbol)) continue;
    const reportRow = reporter(
      findings,
      symbol,
      (row) => `${table.file}, line ${table.line(row)}: ${symbol}`,
    );
    const all = Object.entries(columns).map(([name, column]) => [name, numbersOf(name, column)] as const);
    const inTable = Object.fromEntries(all) as Numbers;
    const rows = barRows(table, stamps, inTable.close, candidates, reportRow);
    if (rows.length === 0) {
      findings.push({
        level: "warning",
        kind: "empty",
        symbol,
        message: `${table.file} has no prices for ${symbol}.`,
      });
      continue;
    }
    const numbers = Object.fromEntries(all.map(([name, values]) => [name, pick(values, rows)])) as Numbers;
    const days = new Int32Array(pick(stamps.days, rows));
    if (rows.length < (candidates?.length ?? table.rowCount)) {
      for (const row of candidates ?? stamps.days.keys()) {
        const bar = countUpTo(days, stamps.days[row] - 1);
        if (!Number.isNaN(inTable.close[row]) || bar === 0 || bar === days.length) continue;
        reportRow("detail", "no close", row, "has no close, and so no bar.");
        carryAction(inTable, row, numbers, bar);
      }
    }
    const report: Report = (level, kind, bar, problem) => reportRow(level, kind, rows[bar], problem);
    bars.push(barsFrom(symbol, days, numbers, table.header.cells, report));
  }
  return { bars, symbols: placements.map(({ symbol }) => symbol), findings };
}

/** A split may be written as `4:1` or `4/1`. */
function parseSplit(text: string, mark: DecimalMark): number {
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
