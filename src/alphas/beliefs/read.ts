import { InputError } from "../../core/errors.js";
import { formatDay } from "../../data/day.js";
import type { Conventions } from "../../data/files/conventions.js";
import { DATE_HEADINGS, SYMBOL_HEADINGS } from "../../data/files/header.js";
import { readTable } from "../../data/files/read-table.js";
import { insightFault } from "../../engine/insights/insight-fault.js";
import type { ManualView } from "../manual-views.js";

export interface BeliefOptions extends Conventions {
  /** `YYYY-MM-DD`: when the beliefs of rows with no date were formed. */
  readonly asOf?: string;
  /** The span of the returns in rows that state none. Default 252. */
  readonly horizonBars?: number;
}

const COLUMNS = {
  date: DATE_HEADINGS,
  symbol: ["Asset_A", ...SYMBOL_HEADINGS],
  versus: ["Asset_B", "versus"],
  expectedReturn: ["ExpectedReturn", "MeanRelativeReturn"],
  score: ["Score"],
  confidence: ["Confidence"],
  stdev: ["StdRelativeReturn", "Stdev"],
  probability: ["ProbabilityPositive", "ProbabilityOutperform"],
  weight: ["Weight"],
  horizonBars: ["HorizonBars"],
};

/**
 * The views of an absolute or a relative belief file. A row's certainty is its confidence, or else its
 * deviation, or else 2|P − 0.5| from its probability.
 */
export async function readBeliefs(
  file: string,
  { asOf, horizonBars = 252, ...conventions }: BeliefOptions = {},
): Promise<ManualView[]> {
  const table = await readTable(file, { columns: COLUMNS, required: ["symbol"], ...conventions });
  if (!table.has("score")) table.indexOf("expectedReturn");
  if (table.rowCount === 0) throw new InputError(`${file} has no beliefs.`);
  const column = (name: keyof typeof COLUMNS): (number | undefined)[] => {
    if (!table.has(name)) return [];
    return Array.from(name === "date" ? table.days(name) : table.numbers(name), (value) =>
      Number.isNaN(value) ? undefined : value,
    );
  };
  const [days, returns, scores, confidences, stdevs, probabilities, weights, horizons] = (
    [
      "date",
      "expectedReturn",
      "score",
      "confidence",
      "stdev",
      "probability",
      "weight",
      "horizonBars",
    ] as const
  ).map(column);

  // In a run's insights.csv a blank `versus` marks an absolute view. A blank `Asset_B` is a gap.
  const isRelative = table.has("versus") && !/versus/i.test(table.header.cells[table.indexOf("versus")]);

  return table.texts("symbol").map((symbol, row) => {
    const [day, probability] = [days[row], probabilities[row]];
    const date = day === undefined ? asOf : formatDay(day);
    if (date === undefined) {
      throw table.error(
        row,
        "this belief has no date, so it could be used before it was formed. Add a Date column, or give asOf.",
      );
    }
    if (probability !== undefined && !(probability >= 0 && probability <= 1)) {
      throw table.error(row, `the probability is ${probability}, outside 0 to 1.`);
    }
    const stdev = confidences[row] === undefined ? stdevs[row] : undefined;
    const implied =
      stdev === undefined && probability !== undefined ? 2 * Math.abs(probability - 0.5) : undefined;
    const view = {
      date,
      symbol,
      versus: table.textOrEmpty(row, "versus") || undefined,
      expectedReturn: returns[row],
      score: scores[row],
      confidence: confidences[row] ?? implied,
      stdev,
      weight: weights[row],
      horizonBars: horizons[row] ?? horizonBars,
    } as ManualView;
    if (isRelative && view.versus === undefined) throw table.error(row, "this belief has no Asset_B.");
    const fault = symbol === "" ? "has no symbol" : insightFault(view);
    if (fault) throw table.error(row, `this belief ${fault}.`);
    return view;
  });
}
