import { InputError } from "../../math/errors.js";
import { isMissing } from "../files/number.js";
import { nameOfFile } from "../files/symbols.js";
import { NUMBER_COLUMNS, type NumberColumn, type PriceColumn, type PriceTable } from "./columns.js";

/** Where one symbol's numbers are in a table. */
export interface Placement {
  readonly symbol: string;
  readonly columns: Partial<Record<NumberColumn, number>>;
  /** Left out for every row. */
  readonly rows?: readonly number[];
}

export interface Layout {
  /** Without further header rows and footnotes. */
  readonly table: PriceTable;
  readonly dateColumn: number;
  readonly placements: readonly Placement[];
}

/** Tells a file of one symbol from a long one, a wide one, and yfinance's with a row of tickers. */
export function layoutOf(whole: PriceTable): Layout {
  const dateColumn = whole.has("date") ? whole.indexOf("date") : 0;
  const hasDate = (row: number): boolean => /\d/.test(whole.text(row, dateColumn));
  const isFootnote = (row: number): boolean =>
    !hasDate(row) || (/^\D{5}/.test(whole.text(row, dateColumn)) && filledCells(whole, row) === 1);
  let start = 0;
  let end = whole.rowCount;
  while (start < Math.min(end, 3) && !hasDate(start) && !holdsFigures(whole, start)) start++;
  while (
    end > start &&
    isFootnote(end - 1) &&
    !(isMissing(whole.text(end - 1, dateColumn)) && holdsFigures(whole, end - 1))
  )
    end--;
  if (!whole.has("date") && start === end) {
    throw new InputError(`${whole.file} has no column for the date. Name one "date".`);
  }
  const table = whole.slice(start, end);
  const tickers = tickerRow(whole, start, dateColumn);
  return { table, dateColumn, placements: placeSymbols(table, dateColumn, tickers) };
}

function cellsOf(table: PriceTable, row: number): string[] {
  return table.header.cells.map((_, column) => table.text(row, column));
}

function filledCells(table: PriceTable, row: number): number {
  return cellsOf(table, row).filter((cell) => cell !== "").length;
}

function holdsFigures(table: PriceTable, row: number): boolean {
  return cellsOf(table, row).some((cell) => /^\d+[.,]\d+$/.test(cell));
}

/** yfinance names each column's symbol in the row below the header, or above it when grouped by ticker. */
function tickerRow(table: PriceTable, headerRows: number, dateColumn: number): readonly string[] | undefined {
  const rows = [table.header.above, ...(headerRows > 0 ? [cellsOf(table, 0)] : [])];
  const closes = table.header.matches.get("close") ?? table.header.matches.get("adjustedClose") ?? [];
  const columns = [...closes, ...(table.header.matches.get("open") ?? [])];
  return rows.findLast(
    (cells) =>
      closes.length > 0 &&
      /^(tickers?|symbols?|)$/i.test(cells[dateColumn] ?? "none") &&
      columns.every((column) => cells[column]) &&
      new Set(columns.map((column) => cells[column])).size === closes.length,
  );
}

function placeSymbols(table: PriceTable, dateColumn: number, tickers?: readonly string[]): Placement[] {
  const { cells, matches } = table.header;
  if (!table.has("close") && !table.has("adjustedClose")) return placeWide(table, dateColumn);
  const named = NUMBER_COLUMNS.flatMap((name) => {
    const source = table.has("close") ? name : WITHOUT_CLOSE[name];
    const found = source ? (matches.get(source) ?? []).filter((column) => column !== dateColumn) : [];
    return source && found.length > 0 ? [{ name, source, found }] : [];
  });
  if (tickers) {
    const symbols = new Set(named.flatMap(({ found }) => found.map((column) => tickers[column])));
    return Array.from(symbols, (symbol) => ({
      symbol,
      columns: Object.fromEntries(
        named.flatMap(({ name, found }) =>
          found.filter((at) => tickers[at] === symbol).map((at) => [name, at]),
        ),
      ),
    })).filter(({ columns }) => "close" in columns);
  }
  const columns = Object.fromEntries(
    named.map(({ name, source, found }) => [name, found.length > 1 ? table.indexOf(source) : found[0]]),
  );
  if (!("close" in columns)) throw noClose(table.file, cells);
  if (!table.has("symbol")) return [{ symbol: nameOfFile(table.file), columns }];
  return Array.from(rowsBySymbol(table), ([symbol, rows]) => ({ symbol, columns, rows }));
}

/** Beside an adjusted close alone, traded opens would be on another scale. */
const WITHOUT_CLOSE: Partial<Record<NumberColumn, PriceColumn>> = {
  close: "adjustedClose",
  open: "adjustedOpen",
  high: "adjustedHigh",
  low: "adjustedLow",
  volume: "volume",
};

function placeWide(table: PriceTable, dateColumn: number): Placement[] {
  const { cells } = table.header;
  const looksLikeBars = table.has("high") || cells.some((cell) => /^(volume|symbol|ticker)$/i.test(cell));
  const placements = cells.flatMap((symbol, close) =>
    close === dateColumn || /^(|unnamed: \d+|index)$/i.test(symbol) ? [] : { symbol, columns: { close } },
  );
  if (looksLikeBars || placements.length === 0) throw noClose(table.file, cells);
  return placements;
}

function noClose(file: string, headings: readonly string[]): InputError {
  const shown = JSON.stringify(headings.join(", ").slice(0, 120));
  return new InputError(`${file} has no column for the close: its header is ${shown}. Name one "close".`);
}

function rowsBySymbol(table: PriceTable): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  const symbols = table.texts("symbol");
  let group: number[] = [];
  for (let row = 0; row < symbols.length; row++) {
    if (symbols[row] === "") throw table.error(row, "the row has no symbol. Give one, or remove the row.");
    if (symbols[row] !== symbols[row - 1]) {
      group = groups.get(symbols[row]) ?? [];
      groups.set(symbols[row], group);
    }
    group.push(row);
  }
  return groups;
}
