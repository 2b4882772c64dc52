import { InputError } from "../../core/errors.js";
import { MAX_CELLS } from "./limits.js";
import { cellText, type Scanner } from "./scanner.js";

/**
 * Where the cells of delimited text lie, so that reading a column makes no string for each cell.
 * A row takes `width + 2` slots: the offset of each cell, the offset past the last, and its line number.
 */
export interface Grid {
  readonly bytes: Buffer;
  readonly slots: Uint32Array;
  readonly width: number;
  readonly rowCount: number;
  /** The text stops in the middle of its last row. */
  readonly isCut: boolean;
  /** No line end follows its last row, so the last cell could be cut. */
  readonly isOpenEnded: boolean;
}

/** Indexes the records left in a scanner, less empty rows, `#` comments and repeats of the header line. */
export function scanGrid(file: string, scanner: Scanner, width: number, headerLine: Buffer): Grid {
  const { bytes } = scanner;
  const stride = width + 2;
  const first = scanner.offset;
  let slots = new Uint32Array(stride * 16);
  let at = 0;
  let isCut = false;
  let wasFull = false;
  while (scanner.offset < bytes.length) {
    const { offset, line } = scanner;
    if (at === slots.length) slots = enlarged(file, slots, stride, (offset - first) / (bytes.length - first));
    const cells = scanner.scan(slots, at, width);
    const startsWithDigit = bytes[offset] >= 48 && bytes[offset] <= 57;
    if (!startsWithDigit && isFiller(bytes, offset, scanner.offset, cells < width, headerLine)) continue;
    if (scanner.overflowed) {
      throw new InputError(
        `${file}, line ${line}: the row has ${cells} cells, and the header ${width}. ` +
          "Put quotes around any cell that holds the separator.",
      );
    }
    slots[at + width + 1] = line;
    at += stride;
    isCut = wasFull && cells < width && scanner.offset > bytes.length;
    wasFull = cells >= width;
  }
  const isOpenEnded = at > 0 && slots[at - 2] > bytes.length;
  return { bytes, slots, width, rowCount: at / stride, isCut, isOpenEnded };
}

/** Room for as many rows as the share of the text that was read suggests. */
function enlarged(
  file: string,
  slots: Uint32Array,
  stride: number,
  shareRead: number,
): Uint32Array<ArrayBuffer> {
  if (slots.length >= MAX_CELLS)
    throw new InputError(`${file} has over ${MAX_CELLS / 1e6} million cells. Split it.`);
  const growth = Math.min(Math.max(1.1 / shareRead, 1.5), 1024);
  const larger = new Uint32Array(stride * Math.ceil(Math.min(slots.length * growth, MAX_CELLS) / stride));
  larger.set(slots);
  return larger;
}

const PADDING = new Set(Buffer.from(',;|" \t\r\n\u001a'));

function isFiller(bytes: Buffer, start: number, next: number, isShort: boolean, headerLine: Buffer): boolean {
  if (isShort && bytes.toString("latin1", start, start + 2) === "# ") return true;
  let matched = 0;
  while (matched < headerLine.length && bytes[start + matched] === headerLine[matched]) matched++;
  const isHeader = matched > 0 && matched === headerLine.length;
  const end = Math.min(next, bytes.length);
  let i = isHeader ? start + matched : start;
  while (i < end && PADDING.has(bytes[i])) i++;
  return i === end;
}

export function selectRows(grid: Grid, rows: readonly number[]): Grid {
  const stride = grid.width + 2;
  const slots = new Uint32Array(rows.length * stride);
  for (let row = 0, at = 0; row < rows.length; row++) {
    for (let slot = 0; slot < stride; slot++) slots[at++] = grid.slots[rows[row] * stride + slot];
  }
  const isOpenEnded = grid.isOpenEnded && rows.at(-1) === grid.rowCount - 1;
  return { ...grid, slots, rowCount: rows.length, isOpenEnded };
}

const HASH_MASK = 2 ** 16 - 1;
const HASHED_BYTES = 24;

/** A cell that repeats an earlier one, as symbols do, mostly shares its string. */
export function columnTexts({ bytes, slots, width, rowCount }: Grid, column: number): string[] {
  const stride = width + 2;
  const texts = new Array<string>(rowCount);
  const rowWithHash = new Int32Array(HASH_MASK + 1);
  for (let row = 0; row < rowCount; row++) {
    const start = slots[row * stride + column];
    const length = slots[row * stride + column + 1] - start - 1;
    let hash = 0;
    for (let i = 0; i < length && i < HASHED_BYTES; i++) hash = (hash * 61 + bytes[start + i]) & HASH_MASK;
    const earlier = rowWithHash[hash];
    const earlierStart = slots[earlier * stride + column];
    let same = earlier < row && slots[earlier * stride + column + 1] - earlierStart - 1 === length;
    for (let i = 0; same && i < length; i++) same = bytes[start + i] === bytes[earlierStart + i];
    texts[row] = same ? texts[earlier] : cellText(bytes, start, start + length);
    if (!same) rowWithHash[hash] = row;
  }
  return texts;
}
