import { copyText, writeDecimal } from "./decimal";

const NEWLINE: u8 = 10;

/**
 * Writes a row for each weight: the date, the symbol's cell between its commas, and the weight. `bounds` has the
 * address of each symbol's cell, and then that of their end. Returns the end of the text.
 */
export function writeRows(
  start: usize,
  date: usize,
  dateLength: i32,
  bounds: usize,
  ids: usize,
  weights: usize,
  count: i32,
  powers: usize,
): usize {
  let out = start;
  for (let row = 0; row < count; row++) {
    const bound = bounds + (load<i32>(ids + (row << 2)) << 2);
    out = copyText(out, date, dateLength);
    out = copyText(out, load<i32>(bound), load<i32>(bound, 4) - load<i32>(bound));
    out = writeDecimal(out, load<f64>(weights + (row << 3)), powers);
    store<u8>(out++, NEWLINE);
  }
  return out;
}
