import type { StateMoments } from "../../learn/hmm/forecast.js";
import { sumByState } from "../../learn/hmm/states.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { sum } from "../../math/statistics.js";

/** Days of the asset's overall variance that each state starts with. */
const VARIANCE_PRIOR_BARS = 5;

/** An asset's daily log returns up to today, and their distribution in each state. */
export interface Asset extends StateMoments {
  readonly returns: Float64Array;
}

/**
 * Maps the regimes back to assets, weighting each day by the state's probability on it. With nₖ the weights' sum,
 * an asset's mean is (nₖ x̄ₖ + n₀ mₖ) / (nₖ + n₀), where n₀ is `priorBars` and mₖ = log(1 + π) − σₖ² / 2 is the
 * mean at which the state earns π, the asset's daily prior return.
 */
export function assetsByState(
  returns: readonly Float64Array[],
  probabilities: Matrix,
  priorReturns: readonly number[],
  priorBars: number,
): Asset[] {
  return sumByState(probabilities, returns).map(({ counts, sums, squares }, index) => {
    const days = sum(counts);
    const overall = sum(squares) / days - (sum(sums) / days) ** 2;
    const sampleMeans = counts.map((count, state) => (count > 0 ? sums[state] / count : 0));
    const variances = counts.map((count, state) => {
      const scatter = squares[state] - sums[state] * sampleMeans[state];
      return Math.max(scatter + VARIANCE_PRIOR_BARS * overall, 0) / (count + VARIANCE_PRIOR_BARS);
    });
    const means = counts.map((count, state) => {
      const target = Math.log1p(priorReturns[index]) - variances[state] / 2;
      return count > 0 ? target + ((sampleMeans[state] - target) * count) / (count + priorBars) : target;
    });
    return { returns: returns[index], means, variances };
  });
}
