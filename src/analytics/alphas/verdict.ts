import { finiteOrNull } from "../metrics.js";
import { measureSpacing } from "./forecasts.js";
import { FEWEST_FORECASTS } from "./information-coefficient.js";
import { ERRORS_FOR_95, type OverlappingSeries } from "./overlapping-mean.js";

export interface Verdict {
  /** Whether the rank IC's 95% interval leaves out 0, as it does for one alpha in twenty that has no skill. */
  readonly isSignificant: boolean;
  /** The years of data in which a true rank IC of this size would be just significant. */
  readonly yearsNeeded: number | null;
  readonly verdict: string;
}

const CENTURY = 100;

function formatYears(years: number): string {
  if (years < 0.1) return "under 0.1 years";
  return years > CENTURY
    ? `over ${CENTURY} years`
    : `${years < 9.95 ? years.toFixed(1) : Math.round(years)} years`;
}

export function judge(rankIcs: OverlappingSeries, barsPerYear: number): Verdict {
  const { mean, error, plainError } = rankIcs.estimate();
  const { horizonBars, indices } = rankIcs;
  const span = `${horizonBars} bar${horizonBars === 1 ? "" : "s"}`;
  if (Number.isNaN(error)) {
    const verdict =
      indices.length === 0
        ? `No verdict: no update has ${FEWEST_FORECASTS} forecasts, not all alike, whose returns over ${span} are known.`
        : `No verdict: the period is too short to judge a horizon of ${span}.`;
    return { isSignificant: false, yearsNeeded: null, verdict };
  }
  const years = (indices.length * measureSpacing(indices)) / barsPerYear;
  const isSignificant = Math.abs(mean) > ERRORS_FOR_95 * error;
  const yearsNeeded = years * ((ERRORS_FOR_95 * plainError) / mean) ** 2;
  const finding = !isSignificant
    ? "Cannot be told from luck"
    : mean > 0
      ? "Shows skill"
      : "Predicts the wrong way round";
  const interval = [-1, 1].map((side) => (mean + side * ERRORS_FOR_95 * error).toFixed(3)).join(" to ");
  // More data would also measure the error better, which may be all that a sample lacks when it falls just short.
  const needed =
    isSignificant || yearsNeeded > years ? yearsNeeded : years * Math.abs((ERRORS_FOR_95 * error) / mean);
  return {
    isSignificant,
    yearsNeeded: finiteOrNull(needed),
    verdict:
      `${finding}: its rank IC over ${span} is ${mean.toFixed(3)}, with a 95% interval of ${interval}. ` +
      `An IC of that size takes ${formatYears(mean === 0 ? Infinity : needed)} to tell from luck, and there are ${formatYears(years)}.`,
  };
}
