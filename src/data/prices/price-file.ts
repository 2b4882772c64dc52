import type { InputError } from "../../core/errors.js";
import {
  checkDividendCurrency,
  currenciesBySymbol,
  type PriceCurrencies,
  readCurrencies,
  statedCurrency,
} from "../currency/stated.js";
import { indexFrom } from "../day.js";
import { actionsFor, type StatedAction, type StatedActions } from "../files/action-files.js";
import type { ExchangeClock } from "../files/conventions.js";
import { parseNumber, parseSplit } from "../files/number.js";
import { readBytes } from "../files/read-bytes.js";
import { parseTable, type ReadOptions, type TableOptions } from "../files/read-table.js";
import type { Stamps } from "../files/table.js";
import { describeUse, type TableUse } from "../files/usage.js";
import { type Finding, type Report, reporter } from "../findings.js";
import type { Bars } from "../market.js";
import { barsFrom, type Numbers } from "./bars.js";
import {
  hasWideHeader,
  impliedPriceHeader,
  type NumberColumn,
  PRICE_COLUMNS,
  type PriceTable,
  twoLevelHeader,
} from "./columns.js";
import { endsInCutNumber } from "./cut-line.js";
import { tradingDays } from "./dates.js";
import { detectLayout, type Layout, type Placement, usedColumns } from "./layout.js";
import { barRows, pick } from "./rows.js";
import { checkColumns, unknownHeader } from "./unknown-columns.js";

/** Plain data, so that threads can be given it. */
export interface PriceOptions extends Omit<ReadOptions, "onTable">, ExchangeClock, PriceCurrencies {
  /** Left out for all. */
  readonly symbols?: readonly string[];
  readonly stated?: StatedActions;
}

export interface Prices {
  readonly bars: readonly Bars[];
  /** Every symbol of the source, whether it was asked for or not. */
  readonly symbols: readonly string[];
  readonly findings: readonly Finding[];
  readonly uses: readonly TableUse[];
}

export interface SymbolRows extends Omit<Placement, "rows"> {
  readonly table: PriceTable;
  readonly stamps: Stamps;
}

type PriceTableOptions = Omit<TableOptions<string>, "columns" | "required">;

export async function readPriceTable(file: string, options: PriceTableOptions): Promise<PriceTable> {
  return parsePriceTable(file, await readBytes(file, options.encoding), options);
}

export function parsePriceTable(file: string, bytes: Buffer, options: PriceTableOptions): PriceTable {
  return parseTable(file, bytes, {
    ...options,
    columns: PRICE_COLUMNS,
    knownHeader: twoLevelHeader,
    impliedHeader: (cells, above) => impliedPriceHeader(cells, above, options.named),
  });
}

export function readPrices(table: PriceTable, options: PriceOptions): Prices {
  const layout = detectLayout(table, options.named);
  if (layout.placements.length === 0 && (layout.isWide || layout.table.rowCount > 0))
    throw unknownHeader(layout.table, layout.dateColumn);
  checkColumns(layout);
  const wanted = options.symbols && new Set(options.symbols);
  const placements = layout.placements.filter(({ symbol }) => wanted?.has(symbol) ?? true);
  const findings: Finding[] = [];
  const bars: Bars[] = [];
  for (const rows of symbolRows({ ...layout, placements }, options.timeZone)) {
    const entry = readBars(rows, options, findings);
    const message = `${rows.table.file} has no prices for ${rows.symbol}.`;
    if (entry) bars.push(entry);
    else findings.push({ level: "warning", kind: "empty", symbol: rows.symbol, message });
  }
  const symbols = layout.placements.map(({ symbol }) => symbol);
  return { bars, symbols, findings, uses: [describeUse(table, usedColumns(layout))] };
}

export function cutRow(table: PriceTable): InputError {
  return table.error(
    table.rowCount - 1,
    "the file stops in the middle of this row. Download it again, or remove the row.",
  );
}

/** Each symbol's own rows, with their dates. */
export function* symbolRows(layout: Layout, timeZone?: string): Generator<SymbolRows> {
  const { table, dateColumn, placements } = layout;
  if (table.isCut) throw cutRow(table);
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
  options: PriceOptions,
  findings: Finding[],
): Bars | undefined {
  const reportRow = reporter(findings, symbol, (row) => `${table.place(row)}: ${symbol}`);
  const stated = actionsFor(options.stated, symbol);
  const parsed = Object.entries(columns).map(
    ([name, column]) => [name, table.numbers(column, name === "split" ? parseSplit : parseNumber)] as const,
  );
  const inTable = Object.fromEntries(parsed) as Numbers;
  // yfinance's column is that of the dividends, and is blank on other days.
  const codes = hasWideHeader(table) ? [] : readCurrencies(table);
  const priced = codes.filter((_, row) => inTable.close[row] > 0);
  const currency = priced.includes(undefined)
    ? undefined
    : currenciesBySymbol(priced.map((currency) => ({ symbol, currency }))).get(symbol);
  if (columns.dividend !== undefined) {
    const quoted = table.rowCount > 0 ? /\b[A-Z]{3}\b/.exec(table.text(0, columns.close))?.[0] : undefined;
    const expected = quoted ?? currency ?? statedCurrency(symbol, options);
    checkDividendCurrency(table, columns.dividend, inTable.dividend ?? [], () => expected);
  }
  for (const [name, values] of parsed) {
    if (name === "dividend" || name === "split" || name === "capitalGains") continue;
    inspectLastLine({ table, stamps }, columns[name as NumberColumn] ?? -1, values, stated, reportRow);
  }
  blankHaltedDays(inTable);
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
  const report: Report = (level, kind, bar, ...rest) => reportRow(level, kind, rows[bar], ...rest);
  const { cells, matches, named } = table.header;
  const isAdjusted = matches.get("adjustedClose")?.includes(columns.close) ?? false;
  const bars = barsFrom(
    symbol,
    days,
    numbers,
    { cells, isAdjusted, isNamed: named.includes(columns.close) },
    stated,
    report,
  );
  return currency ? { ...bars, currency } : bars;
}

/** Reports a last number that seems cut, unless the user has said that its day's move is real. */
export function inspectLastLine(
  { table, stamps }: Pick<SymbolRows, "table" | "stamps">,
  column: number,
  values: Float64Array,
  stated: readonly StatedAction[],
  report: Report,
): void {
  const isVolume = (["volume", "quoteVolume", "tradedValue"] as const).some((name) =>
    table.header.matches.get(name)?.includes(column),
  );
  const last = table.rowCount - 1;
  const day = stamps.days[last];
  if (
    !endsInCutNumber(table, column, values, isVolume) ||
    stated.some((row) => row.day === day && row.split === 1)
  )
    return;
  const problem =
    `ends in "${table.text(last, column)}" with no line end, so the last line seems to be cut. Download the file again, ` +
    "or remove that line. If it is whole, state a split of 1.";
  report("fault", "cut", last, problem, { row: { day, split: 1 } });
}

/** Korean and Chinese vendors write a halted day with an open, high, low and volume of 0. */
function blankHaltedDays({ open, high, low, close, volume }: Numbers): void {
  for (let row = 0; open && row < open.length; row++) {
    if (open[row] === 0 && !high?.[row] && !low?.[row] && !volume?.[row] && (volume || high))
      close[row] = NaN;
  }
}

/** A split or dividend on a row without a close takes effect on the next bar. */
function carryAction(from: Numbers, row: number, { split, dividend }: Numbers, bar: number): void {
  if (dividend && from.dividend?.[row])
    dividend[bar] = (dividend[bar] || 0) + from.dividend[row] / (split?.[bar] || 1);
  if (split && from.split?.[row]) split[bar] = (split[bar] || 1) * from.split[row];
}
