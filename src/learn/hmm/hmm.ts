import { fromRows, type Matrix, row, toRows } from "../../math/linalg/matrix.js";
import { sum } from "../../math/statistics.js";
import { type Workspace, withWorkspace } from "./workspace.js";

/** A Markov chain of hidden states, each of which emits a multivariate normal. Observations are features × steps. */
export interface GaussianHmm {
  /** The probability of each state at the first step. */
  readonly start: readonly number[];
  /** States × states: P(next is the column | now is the row). */
  readonly transitions: Matrix;
  /** States × features. */
  readonly means: Matrix;
  /** Features × features, for each state. */
  readonly covariances: readonly Matrix[];
}

/** Which state each step was in, as far as it is known. */
export interface StateAssignment {
  /** States × steps. */
  readonly probabilities: Matrix;
  /** States × states: the expected number of each transition. */
  readonly transitionCounts: Matrix;
}

/** A model with P(state | all observations). At the last step, that is the forward filter's probability. */
export interface HmmFit extends StateAssignment {
  readonly model: GaussianHmm;
  readonly logLikelihood: number;
}

/** Pseudo-counts and a floor, which keep an empty state finite. With zeros, EM is maximum likelihood. */
export interface HmmPrior {
  /** Added to the count of every transition and of every first state. */
  readonly transitions: number;
  /** Added again to the count of each state's transition to itself, which makes states last. */
  readonly stays: number;
  /** Each state gets this many more observations, spread evenly over all the steps. */
  readonly observations: number;
  /** Added to every variance. */
  readonly varianceFloor: number;
}

interface HmmFitOptions {
  readonly prior: HmmPrior;
  /** The most EM steps to take. */
  readonly steps: number;
  /** It stops early once a step changes the log-likelihood by less than this. */
  readonly tolerance: number;
}

/** Baum-Welch, from a guess at the states (Rabiner, 1989). */
export function fitHmm(observations: Matrix, guess: StateAssignment, options: HmmFitOptions): HmmFit {
  const improve = (assignment: StateAssignment): HmmFit =>
    smoothStates(maximiseHmm(observations, assignment, options.prior), observations);
  let fit = improve(guess);
  for (let step = 1; step < options.steps; step++) {
    const before = fit.logLikelihood;
    fit = improve(fit);
    if (Math.abs(fit.logLikelihood - before) < options.tolerance) break;
  }
  return fit;
}

/** States × steps: P(state | the observations up to that step). */
export function filterStates(model: GaussianHmm, observations: Matrix): Matrix {
  return withWorkspace(observations, (space) =>
    space.read(forward(space, model).probabilities, model.start.length, space.steps, space.width),
  );
}

/** The E step. */
export function smoothStates(model: GaussianHmm, observations: Matrix): HmmFit {
  return withWorkspace(observations, (space) => {
    const { steps, width } = space;
    const states = model.start.length;
    const { densities, transitions, probabilities, logLikelihood } = forward(space, model);
    const counts = space.reserve(states * states);
    space.kernels.run.backward(densities, states, steps, width, transitions, probabilities, counts);
    return {
      model,
      logLikelihood,
      probabilities: space.read(probabilities, states, steps, width),
      transitionCounts: space.read(counts, states, states),
    };
  });
}

/** The M step: each state's moments are those of the observations, weighted by its probability at each. */
export function maximiseHmm(observations: Matrix, assignment: StateAssignment, prior: HmmPrior): GaussianHmm {
  const { probabilities, transitionCounts } = assignment;
  const states = probabilities.rows;
  const shares = (counts: readonly number[], from?: number): number[] => {
    const padded = counts.map((count, to) => count + prior.transitions + (to === from ? prior.stays : 0));
    const total = sum(padded);
    return padded.map((count) => count / total);
  };
  return withWorkspace(observations, (space) => {
    const { kernels, features, steps, width } = space;
    const weights = space.reserve(width);
    const scratch = kernels.allocate(8 * features * width + kernels.run.gramScratch(features));
    const means = space.reserve(states * features);
    const moments = space.reserve(features * features);
    const covariances = Array.from({ length: states }, (_, state) => {
      writeWeights(kernels.f64(weights, width), row(probabilities, state), prior.observations);
      const mean = means + 8 * state * features;
      kernels.run.weightedMoments(space.observations, features, width, weights, scratch, mean, moments);
      const covariance = space.read(moments, features, features);
      for (let i = 0; i < features; i++) covariance.data[i * (features + 1)] += prior.varianceFloor;
      return covariance;
    });
    return {
      start: shares(covariances.map((_, state) => probabilities.data[state * steps])),
      transitions: fromRows(toRows(transitionCounts).map(shares)),
      means: space.read(means, states, features),
      covariances,
    };
  });
}

function writeWeights(weights: Float64Array, probabilities: Float64Array, pseudoCount: number): void {
  const scale = 1 / (sum(probabilities) + pseudoCount);
  const extra = pseudoCount / probabilities.length;
  for (let step = 0; step < probabilities.length; step++)
    weights[step] = (probabilities[step] + extra) * scale;
  weights.fill(0, probabilities.length);
}

/** The addresses of what the forward pass leaves, and the log-likelihood. */
type ForwardPass = Record<"densities" | "transitions" | "probabilities" | "logLikelihood", number>;

function forward(space: Workspace, model: GaussianHmm): ForwardPass {
  const { kernels, features, steps, width } = space;
  const states = model.start.length;
  const entries = (features * (features + 1)) / 2;
  const start = kernels.copyIn(model.start);
  const transitions = kernels.copyIn(model.transitions.data);
  const means = kernels.copyIn(model.means.data);
  const triangle = space.reserve(entries);
  const scratch = kernels.allocate(8 * 17 * features + kernels.run.trianglePanel(features + 3));
  const densities = space.reserve(states * width);
  const probabilities = space.reserve(states * width);
  const noRidge = kernels.copyIn(new Float64Array(features));
  model.covariances.forEach((covariance, state) => {
    kernels.run.packLower(kernels.copyIn(covariance.data), noRidge, features, triangle);
    const [mean, out] = [means + 8 * state * features, densities + 8 * state * width];
    kernels.run.logDensities(space.observations, features, width, mean, triangle, scratch, out);
  });
  const logLikelihood = kernels.run.forward(
    densities,
    states,
    steps,
    width,
    start,
    transitions,
    probabilities,
  );
  return { densities, transitions, probabilities, logLikelihood };
}
