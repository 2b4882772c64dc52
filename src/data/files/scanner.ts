import { unguardCell } from "../csv.js";

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
/** A byte times this is that byte in all four places of a word. */
const EACH_BYTE = 0x01010101;

export interface TextPosition {
  readonly offset: number;
  readonly line: number;
}

export const COMMA = 44;

/** Where the first record is, past any byte order mark. */
export function textStart(bytes: Buffer): TextPosition {
  return { offset: bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0, line: 1 };
}

/** Steps through the records of delimited text. Lines end in LF, CRLF or CR, and quoted cells may span them. */
export class Scanner {
  offset: number;
  line: number;
  /** Whether the last record had text beyond the cells that were asked for. */
  overflowed = false;
  private readonly words: DataView;

  constructor(
    readonly bytes: Buffer,
    private readonly separator: number,
    start: TextPosition,
  ) {
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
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
      for (i = this.skipText(i); i < end; i++) {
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

  /**
   * Moves on, four bytes at a time, to the first separator or control character, or to the last few bytes of the text.
   * Subtracting from all four at once sets the top bit of the first that is too small.
   */
  private skipText(start: number): number {
    const { bytes, words } = this;
    const separators = Math.imul(this.separator, EACH_BYTE);
    let i = start;
    for (; i + 4 <= bytes.length; i += 4) {
      const word = words.getInt32(i, true);
      const others = word ^ separators;
      const found =
        (((others - EACH_BYTE) & ~others) | ((word - (RETURN + 1) * EACH_BYTE) & ~word)) & 0x80808080;
      if (found !== 0) return i + ((31 - Math.clz32(found & -found)) >> 3);
    }
    return i;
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

/** A cell without its quotes, its outer spaces and any guard against formulas. */
export function cellText(bytes: Buffer, start: number, end: number): string {
  return end <= start ? "" : unguardCell(unquoted(bytes.toString("utf8", start, end).trim()));
}

function unquoted(text: string): string {
  if (text.length < 2 || text[0] !== '"' || !text.endsWith('"')) return text;
  const inside = text.slice(1, -1);
  if (!inside.includes('"')) return inside.trim();
  return inside.replaceAll('""', "").includes('"') ? text : inside.replaceAll('""', '"').trim();
}
