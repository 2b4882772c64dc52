import type { Series } from "../market.js";
import type { PriceTable } from "../prices/columns.js";

/** What Kenneth French's files write for "no value". */
export const FRENCH_MISSING = [-99.99, -999];

/**
 * Whether a table is from Kenneth French's library, whose values are returns in percent. It is known by its
 * preamble or footer, by its market factor, or by unnamed compact dates beside values that are padded to line up.
 */
export function isFrenchTable(table: PriceTable, bytes: Buffer): boolean {
  const { cells } = table.header;
  const edges = `${bytes.subarray(0, 2000)}${bytes.subarray(-200)}`;
  return (
    cells.includes("Mkt-RF") ||
    /CRSP database|Kenneth R\. French|-- (Daily|Monthly)/.test(edges) ||
    (cells[0] === "" && /^ *\d{6}(\d\d)? *,(?=.* {2}).*-\d+\.\d\d\b/m.test(edges))
  );
}

/** The period of returns that are usually this many days apart. */
export function returnPeriod(gap: number): Series["period"] {
  if (gap < 5) return "day";
  if (gap >= 28 && gap <= 31) return "month";
  return gap >= 360 ? "year" : undefined;
}
