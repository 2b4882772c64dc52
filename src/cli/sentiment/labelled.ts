import { InputError } from "../../core/errors.js";
import { TEXT_HEADINGS } from "../../data/files/posts.js";
import { readTable } from "../../data/files/read-table.js";
import { parseLabel, SENTIMENTS } from "../../learn/text/labels.js";
import type { LabelledTexts } from "../../learn/text/tune.js";

const COLUMNS = {
  text: TEXT_HEADINGS,
  label: ["label", "labels", "sentiment", "class", "target", "polarity"],
};
const NAMES = "negative, neutral or positive (or bearish or bullish)";

/** Financial PhraseBank and its like have no header: just a label and a text, in either order. */
function impliedLabelledHeader(cells: readonly string[]): string[] | undefined {
  const label = cells.findIndex((cell) => parseLabel(cell) >= 0 || /^-?\d$/.test(cell));
  if (cells.length !== 2 || label < 0) return undefined;
  return label === 0 ? ["label", "text"] : ["text", "label"];
}

/**
 * Labels are names, or −1, 0 and 1. Data sets number them from 0 in different orders, so those need
 * `names`. Rows without a text are left out.
 */
export async function readLabelled(
  file: string,
  names?: string[],
  encoding?: string,
): Promise<LabelledTexts> {
  const unknown = names?.find((name) => parseLabel(name) < 0);
  if (unknown !== undefined) throw new InputError(`--labels has "${unknown}". Each must be ${NAMES}.`);
  const table = await readTable(file, {
    columns: COLUMNS,
    required: ["text", "label"],
    encoding,
    impliedHeader: impliedLabelledHeader,
  });
  const [texts, cells] = [table.texts("text"), table.texts("label")];
  const rows = [...texts.keys()].filter((row) => texts[row] !== "");
  if (rows.length === 0) throw new InputError(`${file} has no texts.`);
  const numbers = cells.map((cell) =>
    Number.parseInt(/^[-+]?\d+(?=([.,]0*)?$)/.exec(cell.replace("−", "-"))?.[0] ?? "", 10),
  );
  const isSigned = numbers.includes(-1);
  const labels = rows.map((row) => {
    const number = numbers[row];
    const numbered = isSigned ? SENTIMENTS[number + 1] : names?.[number];
    const label = parseLabel(numbered ?? cells[row]);
    if (label >= 0) return label;
    if (Number.isNaN(number)) throw table.cellError(row, "label", `is not ${NAMES}.`);
    if (isSigned) throw table.cellError(row, "label", "is not -1, 0 or 1, though other labels are -1.");
    throw table.cellError(
      row,
      "label",
      "has no name, and data sets number their labels differently. Name them from 0 up, as in " +
        "--labels bearish,bullish,neutral or --labels negative,neutral,positive.",
    );
  });
  const isNumbered = !isSigned && rows.some((row) => numbers[row] >= 0);
  return { texts: rows.map((row) => texts[row]), labels, labelNames: isNumbered ? names : undefined };
}
