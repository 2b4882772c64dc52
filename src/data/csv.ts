export type Cell = string | number | boolean | null | undefined;

const FORMULA_START = /^[=+\-@\t\r]/;
const PIECE_CHARACTERS = 65_536;
/** Dates and most symbols, which need neither a guard nor quotes. */
const PLAIN = /^\w[\w.-]*$/;
const NEEDS_QUOTES = /[",;\r\n\t]/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe, which our readers take off. */
export function formatCell(cell: Cell): string {
  // `String` gives the same text, but caches it in V8's old generation, which millions of numbers then fill.
  if (typeof cell === "number") return Number.isFinite(cell) ? JSON.stringify(cell) : "";
  if (typeof cell !== "string") return cell?.toString() ?? "";
  if (PLAIN.test(cell)) return cell;
  const text = FORMULA_START.test(cell.replace(/^'+/, "")) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The text that `formatCell` was given, from a cell that has been unquoted. */
export function unguardCell(text: string): string {
  return text[0] === "'" && FORMULA_START.test(text.replace(/^'+/, "")) ? text.slice(1) : text;
}

/** A table in pieces of a few hundred rows, so that a large one is never in memory whole. */
export function* streamCsv(header: readonly string[], rows: Iterable<readonly Cell[]>): Generator<string> {
  let piece = `${header.map(formatCell).join(",")}\n`;
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) piece += i === 0 ? formatCell(row[i]) : `,${formatCell(row[i])}`;
    piece += "\n";
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

export function formatCsv(header: readonly string[], rows: Iterable<readonly Cell[]>): string {
  return [...streamCsv(header, rows)].join("");
}

/** A wall clock, in milliseconds since its own 1970, as a date and a time. At midnight it is the date alone. */
export function formatWallTime(time: number, zone = ""): string {
  const text = new Date(time).toISOString().slice(0, -1);
  return text.endsWith("T00:00:00.000") ? text.slice(0, 10) : `${text}${zone}`;
}
