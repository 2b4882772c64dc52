import type { Matrix } from "../../math/linalg/matrix.js";
import { sum } from "../../math/statistics.js";

/** The state probabilities one step on: p′ = pA. */
export function stepStates(probabilities: ArrayLike<number>, { rows, data }: Matrix): number[] {
  const next: number[] = [];
  for (let to = 0; to < rows; to++) {
    let total = 0;
    for (let from = 0; from < rows; from++) total += probabilities[from] * data[from * rows + to];
    next.push(total);
  }
  return next;
}

/** The mean and the variance of one feature in each state. */
export interface StateMoments {
  readonly means: readonly number[];
  readonly variances: readonly number[];
}

/**
 * The exact mean and standard deviation of G − 1, where G = exp(x₁ + … + xₕ) compounds the next h = `steps`
 * values of a feature. E[Gⁿ] = p (A Dₙ)ʰ 1, with p today's state probabilities, A the transition matrix and
 * Dₙ = diag(exp(n μₖ + n² σₖ² / 2)).
 */
export function compoundedMoments(
  probabilities: readonly number[],
  transitions: Matrix,
  { means, variances }: StateMoments,
  steps: number,
): { mean: number; deviation: number } {
  const [first, second] = [1, 2].map((power) => {
    const growth = means.map((mean, state) =>
      Math.exp(power * mean + (power * power * variances[state]) / 2),
    );
    let weights = probabilities;
    for (let step = 0; step < steps; step++) {
      const next = stepStates(weights, transitions);
      for (let state = 0; state < next.length; state++) next[state] *= growth[state];
      weights = next;
    }
    return sum(weights);
  });
  return { mean: first - 1, deviation: Math.sqrt(Math.max(second - first * first, 0)) };
}
