import type { DatedTargets } from "../engine/journal/target-log.js";
import type { Attribution, ExplainedRebalance } from "../engine/strategy/attribution.js";

/** Sets each rebalance's final targets beside the portfolio model's weights. */
export function addFinalTargets(
  attributions: readonly Attribution[],
  days: Iterable<DatedTargets>,
): ExplainedRebalance[] {
  const byDate = new Map(attributions.map((attribution) => [attribution.date, attribution]));
  const finals = new Map<string, Float64Array>();
  for (const { date, weights: final } of days) {
    const own = byDate.get(date);
    if (own)
      finals.set(
        date,
        own.weights.map((weight, i) => final.get(own.symbols[i]) ?? weight),
      );
  }
  return attributions.map((attribution) => {
    const { date, weights } = attribution;
    const targets = finals.get(date) ?? weights;
    return { ...attribution, riskTilt: targets.map((target, i) => target - weights[i]), targets };
  });
}
