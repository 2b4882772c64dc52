import { readsAsDate } from "./date.js";
import { parseNumber } from "./number.js";
import type { Table } from "./table.js";

const TOTAL = /^((grand )?totals?|sum|average|mean)\b/i;
const MOST_HEADER_ROWS = 3;

/**
 * The range of a dated table's rows that is data: below further header rows (tickers, units), and above
 * totals and footnotes. Any other row without a date stays, to be refused.
 */
export function dataRange<Name extends string>(table: Table<Name>, dateColumn: number): [number, number] {
  const isFigure = (cell: string): boolean => parseNumber(cell, ".") >= 0 || parseNumber(cell, ",") >= 0;
  const isHeader = (cells: string[]): boolean =>
    /^(ticker|symbol)/i.test(cells[dateColumn]) || !(/\d/.test(cells[dateColumn]) || cells.some(isFigure));
  const isFooter = (cells: string[]): boolean =>
    TOTAL.test(cells[dateColumn] || cells[0]) ||
    (/^\W|^\D\S*\s/.test(cells[0]) && !readsAsDate(cells[0]) && cells.slice(1).every((cell) => cell === ""));
  let start = 0;
  let end = table.rowCount;
  while (start < Math.min(end, MOST_HEADER_ROWS) && isHeader(table.cells(start))) start++;
  while (end > start && isFooter(table.cells(end - 1))) end--;
  return [start, end];
}

/** A column's days, where every row must have one. */
export function requireDays<Name extends string>(table: Table<Name>, column: Name | number): Float64Array {
  const days = table.days(column);
  const undated = days.findIndex(Number.isNaN);
  if (undated >= 0) throw table.error(undated, "the row has no date. Give one, or remove the row.");
  return days;
}
