import { readXlsx } from "hucre/xlsx";
import { InputError } from "../../core/errors.js";
import { listNames } from "../../core/lists.js";
import { type Cell, formatCell, formatWallTime } from "../csv.js";
import { PROSE_NAME } from "./file-names.js";
import { unzip } from "./zip.js";

/** Writes a workbook's one sheet of data out as CSV, so that a line of the text is a row of the sheet. */
export async function workbookToCsv(file: string, bytes: Buffer): Promise<Buffer> {
  // A workbook is a zip. This unpacks nothing, and refuses one that would fill the memory.
  unzip(file, bytes, () => false);
  const filled = (await readXlsx(bytes)).sheets.filter(({ rows }) => rows.length > 0);
  const sheets = filled.length > 1 ? filled.filter(({ name }) => !PROSE_NAME.test(name)) : filled;
  if (sheets.length > 1) {
    const names = listNames(sheets.map(({ name }) => name));
    throw new InputError(
      `${file} has ${sheets.length} sheets of data (${names}). Save each as a file of its own.`,
    );
  }
  const format = (cell: unknown): string =>
    cell instanceof Date
      ? formatWallTime(Math.round(cell.getTime() / 1000) * 1000)
      : formatCell(cell as Cell);
  return Buffer.from((sheets[0]?.rows ?? []).map((row) => `${row.map(format).join(",")}\n`).join(""));
}
