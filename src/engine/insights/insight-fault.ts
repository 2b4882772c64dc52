import { intendedName } from "../../core/misspelling.js";
import type { Insight } from "./insight.js";

export const INSIGHT_FIELDS = [
  "symbol",
  "versus",
  "score",
  "expectedReturn",
  "confidence",
  "stdev",
  "weight",
  "horizonBars",
] as const;
/** Ours, and those of users' own that are no slip of ours. */
const acceptedFields = new Set<string>(INSIGHT_FIELDS);

function misspeltField(insight: Insight): string | undefined {
  for (const field in insight) {
    if (field === "symbol" || field === "score" || acceptedFields.has(field)) continue;
    const meant = intendedName(field, INSIGHT_FIELDS);
    if (meant === undefined) acceptedFields.add(field);
    else if (!(meant in insight)) return `has a field "${field}", where "${meant}" is meant`;
  }
  return undefined;
}

function isWithin(value: unknown, lowest: number, highest = Number.MAX_VALUE): boolean {
  return typeof value === "number" && value >= lowest && value <= highest;
}

/** What is wrong with an insight, as the end of a sentence; `undefined` if nothing is. */
export function insightFault(insight: Insight): string | undefined {
  const { symbol, versus, score, expectedReturn, confidence, stdev, weight, horizonBars } = insight;
  const slip = misspeltField(insight);
  if (slip) return slip;
  if (versus === symbol) return "is versus itself";
  if (score === undefined && expectedReturn === undefined) return "has neither a score nor an expectedReturn";
  if (score !== undefined && expectedReturn !== undefined)
    return "needs a score or an expectedReturn, and not both";
  if (Number.isNaN(score ?? expectedReturn)) {
    const field = score === undefined ? "an expectedReturn" : "a score";
    return `has ${field} of NaN. If the history was too short, raise the alpha's warmUpBars`;
  }
  if (score !== undefined && !isWithin(score, -1, 1)) return `has a score of ${score}, outside -1 to 1`;
  if (expectedReturn !== undefined) {
    if (!isWithin(expectedReturn, versus === undefined ? -1 : -Number.MAX_VALUE)) {
      return `has an expectedReturn of ${expectedReturn}, which is not a possible return (write 5% as 0.05)`;
    }
    if (horizonBars === undefined) return "has an expectedReturn and so needs horizonBars";
  }
  if (confidence !== undefined && stdev !== undefined) return "has both a confidence and a stdev";
  if (confidence !== undefined && !isWithin(confidence, 0, 1)) {
    return `has a confidence of ${confidence}, outside 0 to 1`;
  }
  if (stdev !== undefined && !isWithin(stdev, 0)) return `has a stdev of ${stdev}, which must be at least 0`;
  if (weight !== undefined && !isWithin(weight, 0)) {
    return `has a weight of ${weight}, which must be at least 0 (the forecast gives the sign)`;
  }
  if (horizonBars !== undefined && !(Number.isInteger(horizonBars) && horizonBars >= 1)) {
    return `has horizonBars of ${horizonBars}, which must be a whole number of at least 1`;
  }
  return undefined;
}
