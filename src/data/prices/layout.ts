import { InputError } from "../../core/errors.js";
import { readsAsDate } from "../files/date.js";
import { dataRange } from "../files/dated-rows.js";
import { nameOfFile } from "../files/file-names.js";
import { columnsFlag, type NamedColumns } from "../files/header.js";
import { isMissing } from "../files/number.js";
import { isPublicationHeading } from "../files/publication.js";
import {
  hasWideHeader,
  NUMBER_COLUMNS,
  type NumberColumn,
  type PriceColumn,
  type PriceTable,
} from "./columns.js";
import { rowsBySymbol } from "./rows.js";

/** Where one symbol's numbers are in a table. */
export interface Placement {
  readonly symbol: string;
  readonly columns: Partial<Record<NumberColumn, number>> & { readonly close: number };
  /** Left out for every row. */
  readonly rows?: readonly number[];
}

export interface Layout {
  /** Without further header rows and footnotes. */
  readonly table: PriceTable;
  readonly dateColumn: number;
  /** None where no column of closes was found. */
  readonly placements: readonly Placement[];
  /** Each column is a symbol's close. */
  readonly isWide: boolean;
  /** The user said so. */
  readonly isStated: boolean;
}

/** In place of a heading, it says that every column is a close. */
export const EVERY_COLUMN = "*";

const ROW_NUMBERS = /^(|#|unnamed: \d+|index|__index_level_\d+__)$/i;
const UNIT = /^(USD|EUR|GB[PX]|JPY|CHF|CNY)$|[a-z\s()]/;

/** Tells a file of one symbol from a long one, a wide one, and yfinance's with a row of tickers. */
export function detectLayout(whole: PriceTable, named: NamedColumns = []): Layout {
  const dateColumn = findDateColumn(whole);
  const [start, end] = dataRange(whole, dateColumn);
  if (!whole.has("date") && (start === end || !readsAsDate(whole.text(start, dateColumn)))) {
    const likely = whole.rowCount > 0 ? whole.cells(whole.rowCount >> 1).findIndex(readsAsDate) : -1;
    const flag = columnsFlag(["date", whole.header.cells[likely] || "<heading>"]);
    throw new InputError(`${whole.file} has no column for the date. Name one "date", or give ${flag}.`);
  }
  const table = whole.slice(start, end);
  const isStated = named.some(([name, heading]) => name === "close" && heading === EVERY_COLUMN);
  const isWide = isStated || hasWideHeader(table);
  const placements = isWide
    ? placeWide(table, dateColumn, isStated)
    : placeSymbols(table, dateColumn, tickerRow(whole, start, dateColumn));
  return { table, dateColumn, placements, isWide, isStated };
}

/** The columns that the layout reads. */
export function usedColumns({ table, dateColumn, placements, isWide }: Layout): number[] {
  const { cells, matches } = table.header;
  const keys = isWide
    ? []
    : (["time", "symbol", "currency"] as const).flatMap((name) => matches.get(name) ?? []);
  const rowNumbers = [...cells.keys()].filter((column) => ROW_NUMBERS.test(cells[column]));
  const values = new Set(placements.flatMap(({ columns }) => Object.values(columns)));
  return [dateColumn, ...keys, ...rowNumbers, ...values];
}

/** pandas writes dates under no heading, and a wide file may also have a ticker such as DAY. */
function findDateColumn(table: PriceTable): number {
  if (!table.has("date")) {
    const isSecond =
      isPublicationHeading(table.header.cells[0]) &&
      table.rowCount > 0 &&
      /\d[-/Q]\d/i.test(table.cells(0)[1] ?? "");
    return isSecond ? 1 : 0;
  }
  const first = table.rowCount > 0 && table.header.cells[0] === "" ? table.text(0, 0) : "";
  return /\d[-/]\d/.test(first) && readsAsDate(first) && !table.has("close") ? 0 : table.indexOf("date");
}

/** yfinance names each column's symbol in the row below the header, or above it when grouped by ticker. */
function tickerRow(table: PriceTable, headerRows: number, dateColumn: number): readonly string[] | undefined {
  const { above, matches } = table.header;
  const closes = matches.get("close") ?? matches.get("adjustedClose") ?? [];
  const columns = NUMBER_COLUMNS.flatMap((name) => matches.get(name) ?? []).filter((at) => at !== dateColumn);
  return [above, ...(headerRows > 0 ? [table.cells(0)] : [])].findLast((cells) => {
    const isLabelled = /^(ticker|symbol)s?$/i.test(cells[dateColumn]);
    const isTicker = (cell = ""): boolean => /[\p{L}\d]/u.test(cell) && (isLabelled || !UNIT.test(cell));
    return (
      closes.length > 0 &&
      (isLabelled || cells[dateColumn] === "") &&
      columns.every((column) => isTicker(cells[column])) &&
      new Set(columns.map((column) => cells[column])).size === closes.length
    );
  });
}

function placeSymbols(table: PriceTable, dateColumn: number, tickers?: readonly string[]): Placement[] {
  const { matches } = table.header;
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
    })).filter((placement): placement is Placement => hasClose(placement.columns));
  }
  const columns = Object.fromEntries(
    named.map(({ name, source, found }) => [name, found.length > 1 ? table.indexOf(source) : found[0]]),
  );
  if (!hasClose(columns)) return [];
  if (!table.has("symbol")) return [{ symbol: nameOfFile(table.file), columns }];
  return Array.from(rowsBySymbol(table, dateColumn), ([symbol, rows]) => ({ symbol, columns, rows }));
}

function hasClose(columns: object): columns is Placement["columns"] {
  return "close" in columns;
}

/** Beside an adjusted close alone, traded opens would be on another scale. */
const WITHOUT_CLOSE: Partial<Record<NumberColumn, PriceColumn>> = {
  close: "adjustedClose",
  open: "adjustedOpen",
  high: "adjustedHigh",
  low: "adjustedLow",
  volume: "volume",
  quoteVolume: "quoteVolume",
};

function placeWide(table: PriceTable, dateColumn: number, isStated: boolean): Placement[] {
  const { cells, named } = table.header;
  const looksLikeBars = table.has("high") || cells.some((cell) => /^(volume|symbol|ticker)$/i.test(cell));
  if (looksLikeBars && !isStated) return [];
  // A file of two columns with no known heading is named as one without a header is.
  const isAnonymous = cells.length === 2 && !table.has("date");
  return cells.flatMap((symbol, close) =>
    close === dateColumn || named.includes(close) || ROW_NUMBERS.test(symbol) || holdsOnlyWords(table, close)
      ? []
      : { symbol: isAnonymous ? nameOfFile(table.file) : symbol, columns: { close } },
  );
}

function holdsOnlyWords(table: PriceTable, column: number): boolean {
  let hasWords = false;
  for (let row = 0; row < table.rowCount; row++) {
    const text = table.text(row, column);
    if (/\d/.test(text)) return false;
    hasWords ||= !isMissing(text);
  }
  return hasWords;
}
