import type { PriceTable } from "./columns.js";

const COMPARED_ROWS = 300;
/** With fewer, numbers that were written without their trailing zeros could all have as many decimals by chance. */
const LEAST_TELLING_ROWS = 50;
const RECENT_ROWS = 20;
/** A number that loses a whole digit is a tenth of itself. Volumes vary more than prices. */
const LEAST_FALL = { price: 5, volume: 50 };

/**
 * Whether a file with no final line end seems to stop within its last number, which is in `column`. That number
 * then is missing, has fewer decimals than all before it, or has none and is far too small.
 */
export function endsInCutNumber(
  table: PriceTable,
  column: number,
  values: Float64Array,
  isVolume: boolean,
): boolean {
  const last = table.rowCount - 1;
  if (!table.isOpenEnded || column !== table.header.cells.length - 1 || values[last] < 0) return false;
  const rows = Array.from({ length: Math.min(last, COMPARED_ROWS) }, (_, back) => last - 1 - back).filter(
    (row) => values[row] > 0,
  );
  const text = table.text(last, column);
  if (text === "") return rows.length >= LEAST_TELLING_ROWS && rows.length === Math.min(last, COMPARED_ROWS);
  if (rows.length === 0 || !/^"?[\d.,]+$/.test(text)) return false;
  if (/^"|[.,]$/.test(text)) return true;
  const decimals = (row: number): number => /[.,](\d*)$/.exec(table.text(row, column))?.[1].length ?? 0;
  const usual = decimals(rows[0]);
  if (
    rows.length >= LEAST_TELLING_ROWS &&
    decimals(last) < usual &&
    rows.every((row) => decimals(row) === usual)
  )
    return true;
  if (decimals(last) > 0 || values[last] === 0) return false;
  const recent = rows.slice(0, RECENT_ROWS).map((row) => values[row]);
  if (values[last] * LEAST_FALL[isVolume ? "volume" : "price"] < Math.min(...recent)) return true;
  const largestMove = Math.max(...recent.slice(1).map((value, back) => Math.abs(value - recent[back])));
  const fall = recent[0] - values[last];
  const hadDecimals = recent.length >= 5 && rows.slice(0, RECENT_ROWS).every((row) => decimals(row) > 0);
  return !isVolume && hadDecimals && fall > 3 * largestMove && fall < 1 + largestMove;
}
