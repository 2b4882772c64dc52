import { readsAsDate } from "./date.js";
import { topRecords } from "./header.js";
import { parseNumber } from "./number.js";
import { COMMA, Scanner } from "./scanner.js";

/** One of the tables in a file, with the titles above it and any footer below. */
interface Section {
  readonly bytes: Buffer;
  /** The file's line on which it starts. */
  readonly line: number;
  /** The line of text just above its header; empty if there is none. */
  readonly title: string;
}

/**
 * Cuts text that holds several tables into one section for each. A new table is a header (several cells,
 * none a figure) that follows rows of figures and then an empty line or a title. The same header again,
 * without a title, only continues its table.
 */
export function splitSections(bytes: Buffer): Section[] {
  const headers = topRecords(bytes).filter(({ cells }) => !cells.some(isFigure));
  const [widest] = headers.sort((a, b) => b.cells.length - a.cells.length);
  const scanner = new Scanner(bytes, widest?.separator ?? COMMA, { offset: 0, line: 1 });
  const starts = [{ offset: 0, line: 1, title: "" }];
  const noSlots = new Uint32Array(1);
  let header = "";
  let title = "";
  let hasRows = false;
  let gap: { offset: number; line: number } | undefined;
  while (scanner.offset < bytes.length) {
    const { offset, line } = scanner;
    const isPlainRow = hasRows && gap === undefined && bytes[offset] >= 48 && bytes[offset] <= 57;
    if (isPlainRow) {
      scanner.scan(noSlots, 0, 0);
      continue;
    }
    const cells = scanner.read();
    const filled = cells.filter((cell) => cell !== "");
    if (filled.some(isFigure)) [hasRows, gap, title] = [true, undefined, ""];
    else if (filled.length === 0 || (filled.length === 1 && cells[0] !== "")) {
      gap ??= { offset, line };
      title = filled[0] ?? title;
    } else if (!hasRows) {
      header = cells.join();
      starts[starts.length - 1].title ||= title;
    } else if (gap && (title !== "" || cells.join() !== header)) {
      starts.push({ ...gap, title });
      [header, hasRows] = [cells.join(), false];
    }
  }
  return starts.map(({ offset, line, title }, at) => ({
    bytes: bytes.subarray(offset, starts[at + 1]?.offset),
    line,
    title,
  }));
}

/** A number or a date, which no header holds. */
export function isFigure(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell, ".")) || !Number.isNaN(parseNumber(cell, ",")) || readsAsDate(cell);
}
