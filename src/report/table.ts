import type { ReportTable } from "./html/page.js";

/** Control characters in users' text would otherwise drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** Lines up a table for the terminal. The first `textColumns` go to the left, and the rest to the right. */
export function formatTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  textColumns = 1,
): string {
  const lines = [header, ...rows].map((cells) => cells.map(printable));
  const widths = header.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  );
  const align = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return lines.map((cells) => cells.map(align).join("  ").trimEnd()).join("\n");
}

export function formatReportTable({ header, rows, textColumns }: ReportTable): string {
  return formatTable(header, rows, textColumns);
}
