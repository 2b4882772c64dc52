import type { StateMoments } from "../../learn/hmm-forecast.js";
import type { Matrix } from "../../math/matrix.js";
import { sum } from "../../math/statistics.js";

/** Days of the symbol's overall variance that each state starts with. */
const VARIANCE_PRIOR_BARS = 5;

/**
 * One symbol's daily log return in each state, from the days that it shares with the window, each weighted by
 * the state's probability on it. With nₖ the weights' sum, the mean is (nₖ x̄ₖ + n₀ mₖ) / (nₖ + n₀), where n₀ is
 * `priorBars` and mₖ = log(1 + `priorReturn`) − σₖ² / 2 is the mean at which the state earns `priorReturn`.
 */
export function symbolStates(
  returns: Float64Array,
  { rows: states, columns, data }: Matrix,
  priorReturn: number,
  priorBars: number,
): StateMoments {
  const days = Math.min(returns.length, columns);
  const window = returns.subarray(-days);
  const counts: number[] = [];
  const sums: number[] = [];
  const squares: number[] = [];
  for (let state = 0; state < states; state++) {
    const offset = (state + 1) * columns - days;
    let count = 0;
    let total = 0;
    let square = 0;
    for (let day = 0; day < days; day++) {
      const weight = data[offset + day];
      const weighted = weight * window[day];
      count += weight;
      total += weighted;
      square += weighted * window[day];
    }
    counts.push(count || Number.MIN_VALUE);
    sums.push(total);
    squares.push(square);
  }
  const overall = sum(squares) / days - (sum(sums) / days) ** 2;
  const variances = counts.map((count, state) => {
    const scatter = squares[state] - sums[state] ** 2 / count;
    return Math.max(scatter + VARIANCE_PRIOR_BARS * overall, 0) / (count + VARIANCE_PRIOR_BARS);
  });
  const means = counts.map((count, state) => {
    const target = Math.log1p(priorReturn) - variances[state] / 2;
    return (sums[state] + priorBars * target) / (count + priorBars);
  });
  return { means, variances };
}
