import { InputError } from "../../math/errors.js";
import { MAX_CELLS } from "./limits.js";

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const QUOTE = 34;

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
}

export interface Position {
  readonly offset: number;
  readonly line: number;
}

/** Steps through the records of delimited text. Lines end in LF, CRLF or CR, and quoted cells may span them. */
export class Scanner {
  offset: number;
  line: number;
  /** Whether the last record had text beyond the cells that were asked for. */
  overflowed = false;

  constructor(
    readonly bytes: Buffer,
    private readonly separator: number,
    start: Position,
  ) {
    this.offset = start.offset;
    this.line = start.line;
  }

  /** Writes the next record's `width + 1` offsets at `slots[at]`, and returns how many cells it has. */
  scan(slots: Uint32Array, at: number, width: number): number {
    const { bytes, separator } = this;
    const end = bytes.length;
    let i = this.offset;
    let cells = 0;
    this.overflowed = false;
    for (; ; i++) {
      if (cells <= width) slots[at + cells] = i;
      cells++;
      const start = i;
      if (i < end && bytes[i] <= QUOTE) i = this.skipQuoted(i);
      let byte = 0;
      for (; i < end; i++) {
        byte = bytes[i];
        if (byte === separator || (byte <= RETURN && (byte === NEWLINE || byte === RETURN))) break;
      }
      if (cells > width && cellText(bytes, start, i) !== "") this.overflowed = true;
      if (i === end || byte !== separator) break;
    }
    for (let cell = cells; cell <= width; cell++) slots[at + cell] = i + 1;
    this.offset = i + 1 < end && bytes[i] === RETURN && bytes[i + 1] === NEWLINE ? i + 2 : i + 1;
    this.line++;
    return cells;
  }

  /** The next record as text. */
  read(): string[] {
    const { offset, line } = this;
    const width = this.scan(new Uint32Array(1), 0, 0);
    const slots = new Uint32Array(width + 1);
    Object.assign(this, { offset, line }).scan(slots, 0, width);
    return Array.from({ length: width }, (_, cell) => cellText(this.bytes, slots[cell], slots[cell + 1] - 1));
  }

  /** A quote whose partner does not end a cell is ordinary text, as in `"Buy" rating kept`. */
  private skipQuoted(start: number): number {
    const { bytes } = this;
    let quote = start;
    while (bytes[quote] === SPACE) quote++;
    if (bytes[quote] !== QUOTE) return start;
    let lines = 0;
    for (let i = quote + 1; i < bytes.length; i++) {
      if (bytes[i] === NEWLINE || (bytes[i] === RETURN && bytes[i + 1] !== NEWLINE)) lines++;
      if (bytes[i] !== QUOTE || bytes[++i] === QUOTE) continue;
      while (bytes[i] === SPACE) i++;
      const ends =
        i >= bytes.length || bytes[i] === this.separator || bytes[i] === NEWLINE || bytes[i] === RETURN;
      if (!ends) return start;
      this.line += lines;
      return i;
    }
    return start;
  }
}

/** A cell without its quotes and outer spaces. */
export function cellText(bytes: Buffer, start: number, end: number): string {
  if (end <= start) return "";
  const text = bytes.toString("utf8", start, end).trim();
  if (text.length < 2 || text[0] !== '"' || !text.endsWith('"')) return text;
  const pieces = text.slice(1, -1).split('""');
  return pieces.some((piece) => piece.includes('"')) ? text : pieces.join('"').trim();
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
  return { bytes, slots, width, rowCount: at / stride, isCut };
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
  if (isShort && bytes[start] === 35 && bytes[start + 1] === SPACE) return true;
  let matched = 0;
  while (matched < headerLine.length && bytes[start + matched] === headerLine[matched]) matched++;
  const isHeader = matched > 0 && matched === headerLine.length;
  const end = Math.min(next, bytes.length);
  let i = isHeader ? start + matched : start;
  while (i < end && PADDING.has(bytes[i])) i++;
  return i === end;
}
