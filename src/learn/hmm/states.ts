import { fromRows, type Matrix, row, toRows, zeros } from "../../math/linalg/matrix.js";
import { sum } from "../../math/statistics.js";
import type { HmmFit, StateAssignment } from "./hmm.js";
import { withWorkspace } from "./workspace.js";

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

/** Σ w, Σ w x and Σ w x² in each state, where w is the state's probability at each step. */
interface StateSums {
  readonly counts: readonly number[];
  readonly sums: readonly number[];
  readonly squares: readonly number[];
}

/** The sums of each series x over the steps that it shares with `probabilities`. All end at the same step. */
export function sumByState(probabilities: Matrix, series: readonly Float64Array[]): StateSums[] {
  const { rows: states, columns: steps } = probabilities;
  const countsOver = new Map<number, number[]>();
  return withWorkspace(probabilities, (space) => {
    const { kernels, width } = space;
    const [x, out] = [space.reserve(width), space.reserve(2 * states)];
    const [padded, pairs] = [kernels.f64(x, width).fill(0), kernels.f64(out, 2 * states)];
    return series.map((values) => {
      const shared = Math.min(values.length, steps);
      const counts =
        countsOver.get(shared) ??
        Array.from({ length: states }, (_, state) => sum(row(probabilities, state).subarray(-shared)));
      countsOver.set(shared, counts);
      padded.fill(0, 0, steps - shared).set(values.subarray(-shared), steps - shared);
      kernels.run.weightedSums(space.observations, states, width, x, out);
      return {
        counts,
        sums: counts.map((_, state) => pairs[2 * state]),
        squares: counts.map((_, state) => pairs[2 * state + 1]),
      };
    });
  });
}
