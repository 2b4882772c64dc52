import type { AlphaSummary } from "../research/alpha-summary.js";
import type { Comparison } from "../research/compare.js";
import type { BacktestResult } from "../research/result.js";
import { formatNumber, formatPercent } from "./format.js";
import { formatTable, printable } from "./table.js";
import { PLANTED } from "./wording.js";

export const ALPHA_HEADER = ["Alpha", "Rank IC", "P(skill)", "Mean say", "Return added/y"];

export function alphaRow({
  name,
  views,
  rankIc,
  skillProbability,
  meanSay,
  returnAdded,
}: AlphaSummary): string[] {
  if (views === 0) return [name, "gave no views"];
  return [
    name,
    formatNumber(rankIc, 3),
    formatPercent(skillProbability, 0),
    formatPercent(meanSay, 0),
    formatPercent(returnAdded, 2),
  ];
}

export function againstMarketSentences(name: string, { againstMarket }: Comparison): string[] {
  return againstMarket
    .filter(({ strategy }) => strategy === name)
    .map(
      ({ activeReturn, trackingError, informationRatio }) =>
        `${name} against market-cap: active return ${formatPercent(activeReturn, 2)} a year, ` +
        `tracking error ${formatPercent(trackingError, 2)}, information ratio ${formatNumber(informationRatio)}.`,
    );
}

/** What a strategy added to the market, and a line for each of its alphas. */
export function alphaLines(
  { name, alphas, alphaSummaries }: BacktestResult,
  comparison: Comparison,
): string[] {
  const lines = againstMarketSentences(name, comparison).flatMap((sentence) => ["", printable(sentence)]);
  if (alphas.length === 0) return lines;
  const table = formatTable(ALPHA_HEADER, alphaSummaries.map(alphaRow));
  return [...lines, "", table, ...(comparison.simulated ? [PLANTED] : [])];
}
