import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { ModelOptions } from "../../alphas/sentiment/scoring.js";
import { InputError } from "../../core/errors.js";
import { writeFileAtomically } from "../../core/write-file.js";
import { type Cell, formatCsv } from "../../data/csv.js";
import { readScores, TEXT_HEADINGS } from "../../data/files/posts.js";
import { readBytes } from "../../data/files/read-bytes.js";
import { readTable } from "../../data/files/read-table.js";
import { formatNumber } from "../../report/format.js";
import { print } from "../print.js";
import { printNote } from "../progress.js";
import { fillScores } from "./model-flags.js";

/** As text, a negative number would be guarded as if it were a formula. */
const NEGATIVE_NUMBER = /^-(?=[\d.]{1,15}$)\d+(\.\d+)?$/;

export async function score(
  file: string,
  flags: ModelOptions & { readonly out?: string; readonly encoding?: string },
): Promise<void> {
  const { out, encoding } = flags;
  const table = await readTable(file, {
    columns: { text: TEXT_HEADINGS, score: ["score"] },
    required: ["text"],
    encoding,
  });
  const column = table.has("score") ? table.indexOf("score") : table.header.cells.length;
  const header = table.header.cells.toSpliced(column, 1, "score");
  if (out !== undefined) await checkReplaceable(out, header);
  const scores = readScores(table);
  const filled = await fillScores(table.texts("text"), scores, flags);
  const rows = Array.from(scores, (value, row) =>
    table
      .cells(row)
      .map((cell): Cell => (NEGATIVE_NUMBER.test(cell) ? Number(cell) : cell))
      .toSpliced(column, 1, value),
  );
  const csv = formatCsv(header, rows);
  if (out === undefined) print(csv.slice(0, -1));
  else writeFileAtomically(out, /\.gz$/i.test(out) ? gzipSync(csv) : csv);
  const rest = filled < table.rowCount ? " The rest had a score already, or no text." : "";
  printNote(`Scored ${formatNumber(filled, 0)} of ${formatNumber(table.rowCount, 0)} posts.${rest}`);
}

/** Only an earlier result is replaced, which is known by its header. */
async function checkReplaceable(out: string, header: readonly string[]): Promise<void> {
  if (!existsSync(out)) return;
  const [bytes, start] = [await readBytes(out), Buffer.from(formatCsv(header, []))];
  if (bytes.length === 0 || bytes.subarray(0, start.length).equals(start)) return;
  throw new InputError(`${out} exists, and is not an earlier result. Move it, or choose another --out file.`);
}
