import type { DatedTargets } from "../engine/journal/target-log.js";
import type { Attribution, ExplainedRebalance } from "../engine/strategy/attribution.js";

/** Sets each rebalance's final targets beside the portfolio model's weights. */
export function addFinalTargets(
  attributions: readonly Attribution[],
  days: readonly DatedTargets[],
): ExplainedRebalance[] {
  const byDate = new Map(days.map(({ date, weights }) => [date, weights]));
  return attributions.map((attribution) => {
    const { date, symbols, weights } = attribution;
    const final = byDate.get(date);
    const targets = weights.map((weight, i) => final?.get(symbols[i]) ?? weight);
    return { ...attribution, riskTilt: targets.map((target, i) => target - weights[i]), targets };
  });
}
