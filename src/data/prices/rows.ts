import { formatDay } from "../day.js";
import { columnsFlag } from "../files/header.js";
import { loosely, requireSymbols } from "../files/symbols.js";
import type { Stamps } from "../files/table.js";
import type { Report } from "../findings.js";
import type { PriceTable } from "./columns.js";

/** A long file's rows for each symbol. `aapl` joins `AAPL`, unless a shared date shows them to be two. */
export function rowsBySymbol(table: PriceTable, dateColumn: number): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  const symbols = requireSymbols(table);
  let group: number[] = [];
  for (let row = 0; row < symbols.length; row++) {
    if (symbols[row] !== symbols[row - 1]) {
      group = groups.get(symbols[row]) ?? [];
      if (group.length === 0) groups.set(symbols[row], group);
    }
    group.push(row);
  }
  const commonest = new Map<string, string>();
  for (const [symbol, rows] of [...groups].sort((a, b) => b[1].length - a[1].length)) {
    const usual = commonest.get(loosely(symbol)) ?? symbol;
    commonest.set(loosely(symbol), usual);
    if (usual === symbol) continue;
    const joined = rows.concat(groups.get(usual) ?? []);
    if (new Set(joined.map((row) => table.text(row, dateColumn))).size < joined.length) continue;
    groups.set(usual, joined).delete(symbol);
  }
  return groups;
}

/** The rows that make a symbol's bars, oldest first: those with a close, and one for each date. */
export function barRows(
  table: PriceTable,
  { days, times }: Stamps,
  close: Float64Array,
  report: Report,
): Int32Array {
  const rows = new Int32Array(table.rowCount);
  let kept = 0;
  let rises = 0;
  let falls = 0;
  for (let row = 0; row < rows.length; row++) {
    if (Number.isNaN(close[row])) continue;
    if (Number.isNaN(days[row])) throw table.error(row, "the row has no date. Give one, or remove the row.");
    if (kept > 0 && days[row] > days[rows[kept - 1]]) rises++;
    else if (kept > 0 && days[row] < days[rows[kept - 1]]) falls++;
    rows[kept++] = row;
  }
  const ordered = rows.subarray(0, kept);
  if (rises === kept - 1) return ordered;
  if (falls === kept - 1) return ordered.reverse();

  ordered.sort((a, b) => days[a] - days[b] || a - b);
  return ordered.filter((row, at) => {
    const earlier = ordered[at - 1];
    if (days[row] !== days[earlier]) return true;
    const twice = `has a second row for ${formatDay(days[row])}, after ${table.place(earlier).startsWith(`${table.file},`) ? `line ${table.line(earlier)}` : table.place(earlier)}`;
    if (close[row] === close[earlier]) report("detail", "repeat", row, `${twice}. It is left out.`);
    else if (times && Math.abs(times.clocks[row] - times.clocks[earlier]) > 0) {
      report("fault", "intraday", row, `${twice}, so these are intraday bars. Give one bar a day.`);
    } else {
      const closes = `with different closes (${close[earlier]} and ${close[row]})`;
      report(
        "fault",
        "two closes",
        row,
        `${twice}, ${closes}. Remove the wrong one.${hintAtSymbols(table, row, earlier)}`,
      );
    }
    return false;
  });
}

/** Two rows of one date may be two symbols, in a column whose heading is not known. */
function hintAtSymbols(table: PriceTable, row: number, earlier: number): string {
  const known = [...table.header.matches.values()].flat();
  const other = table.cells(earlier);
  const column = table
    .cells(row)
    .findIndex(
      (cell, at) =>
        cell !== other[at] &&
        !known.includes(at) &&
        table.header.cells[at] !== "" &&
        /\p{L}|^\d+$/u.test(cell),
    );
  return column < 0
    ? ""
    : ` If they are two symbols, give ${columnsFlag(["symbol", table.header.cells[column]])}.`;
}

/** The values at `rows`, which is `values` itself where that is every row in order. */
export function pick(values: Float64Array, rows: Int32Array): Float64Array {
  let inOrder = rows.length === values.length;
  for (let at = 0; inOrder && at < rows.length; at++) inOrder = rows[at] === at;
  if (inOrder) return values;
  const picked = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]];
  return picked;
}
