import { fromRows, type Matrix, row, toRows, zeros } from "../math/matrix.js";
import type { HmmFit, StateAssignment } from "./hmm.js";

const NEIGHBOURS = 10;

/**
 * A start for EM that needs no random numbers: the steps are ranked by the mean square of the first `features`
 * features among their neighbours, and split evenly between the states.
 */
export function assignByVolatility(observations: Matrix, features: number, states: number): StateAssignment {
  const { columns: steps, data } = observations;
  const cumulative = new Float64Array(steps + 1);
  for (let step = 0; step < steps; step++) {
    cumulative[step + 1] = cumulative[step];
    for (let i = 0; i < features; i++) cumulative[step + 1] += data[i * steps + step] ** 2;
  }
  const local = Array.from({ length: steps }, (_, step) => {
    const from = Math.max(step - NEIGHBOURS, 0);
    const to = Math.min(step + NEIGHBOURS + 1, steps);
    return (cumulative[to] - cumulative[from]) / (to - from);
  });
  const ranked = local.map((_, step) => step).sort((a, b) => local[a] - local[b]);
  const labels = new Int32Array(steps);
  for (const [rank, step] of ranked.entries()) labels[step] = (rank * states) / steps;

  const probabilities = zeros(states, steps);
  const transitionCounts = zeros(states, states);
  for (const [step, state] of labels.entries()) {
    probabilities.data[state * steps + step] = 1;
    if (step > 0) transitionCounts.data[labels[step - 1] * states + state]++;
  }
  return { probabilities, transitionCounts };
}

/** Renumbers the states by the variance of the sum of the first `features` features, calmest first. */
export function orderByVolatility(fit: HmmFit, features: number): HmmFit {
  const { start, transitions, means, covariances } = fit.model;
  const variances = covariances.map(({ columns, data }) => {
    let total = 0;
    for (let i = 0; i < features; i++) for (let j = 0; j < features; j++) total += data[i * columns + j];
    return total;
  });
  const order = start.map((_, state) => state).sort((a, b) => variances[a] - variances[b]);
  if (order.every((state, place) => state === place)) return fit;
  const reorder = <Item>(items: readonly Item[]): Item[] => order.map((state) => items[state]);
  const byRow = (matrix: Matrix): Matrix => fromRows(order.map((state) => row(matrix, state)));
  const byBoth = (matrix: Matrix): Matrix => fromRows(reorder(toRows(matrix)).map(reorder));
  return {
    model: {
      start: reorder(start),
      transitions: byBoth(transitions),
      means: byRow(means),
      covariances: reorder(covariances),
    },
    probabilities: byRow(fit.probabilities),
    transitionCounts: byBoth(fit.transitionCounts),
    logLikelihood: fit.logLikelihood,
  };
}
