import { Cholesky } from "../math/cholesky.js";
import { fromRows, type Matrix, row, zeros } from "../math/matrix.js";
import type { Random } from "../math/random.js";
import type { GaussianHmm } from "./hmm.js";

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
    return weights.reduce((a, b) => a + b, 0);
  });
  return { mean: first - 1, deviation: Math.sqrt(Math.max(second - first * first, 0)) };
}

/**
 * Simulated futures of a model whose `start` is the distribution of the next step's state. A path draws how
 * long it stays in each state, and then the sum of its nₖ steps in state k at once, from N(nₖ μₖ, nₖ Σₖ):
 * the same distribution as a draw for every step, for a small part of the work.
 */
export class HmmPaths {
  /** Features × paths: each path's sum over the steps so far. */
  readonly totals: Matrix;
  readonly #model: GaussianHmm;
  readonly #random: Random;
  readonly #roots: readonly Matrix[];
  readonly #logStay: readonly number[];
  readonly #states: Int32Array;
  /** How many more steps each path takes in its state. */
  readonly #stays: Float64Array;
  readonly #shocks: Float64Array;

  constructor(model: GaussianHmm, paths: number, random: Random) {
    const { start, transitions, means, covariances } = model;
    this.totals = zeros(means.columns, paths);
    this.#model = model;
    this.#random = random;
    this.#roots = covariances.map(lowerRoot);
    this.#logStay = start.map((_, state) => Math.log(transitions.data[state * (start.length + 1)]));
    this.#states = new Int32Array(paths).map(() => pick(start, 0, start.length, random.uniform(), -1));
    this.#stays = Float64Array.from(this.#states, (state) => this.#drawStay(state));
    this.#shocks = new Float64Array(means.columns);
  }

  advance(steps: number): this {
    const { rows: states, data: transitions } = this.#model.transitions;
    const visits = new Float64Array(states);
    for (let path = 0; path < this.#states.length; path++) {
      let state = this.#states[path];
      let stay = this.#stays[path];
      let left = steps;
      while (stay < left) {
        visits[state] += stay;
        left -= stay;
        const leaving = this.#random.uniform() * (1 - transitions[state * (states + 1)]);
        state = pick(transitions, state * states, states, leaving, state);
        stay = this.#drawStay(state);
      }
      visits[state] += left;
      this.#states[path] = state;
      this.#stays[path] = stay - left;
      for (let visited = 0; visited < states; visited++) {
        if (visits[visited] > 0) this.#emit(path, visited, visits[visited]);
        visits[visited] = 0;
      }
    }
    return this;
  }

  /** A geometric number of steps, from 1 up. */
  #drawStay(state: number): number {
    const logStay = this.#logStay[state];
    return logStay < 0 ? 1 + Math.floor(Math.log(this.#random.uniform()) / logStay) : Infinity;
  }

  #emit(path: number, state: number, steps: number): void {
    const { rows: features, columns: paths, data: totals } = this.totals;
    const means = this.#model.means.data;
    const root = this.#roots[state].data;
    const shocks = this.#shocks;
    const scale = Math.sqrt(steps);
    for (let i = 0; i < features; i++) {
      shocks[i] = scale * this.#random.normal();
      let total = steps * means[state * features + i];
      for (let j = 0; j <= i; j++) total += root[i * features + j] * shocks[j];
      totals[i * paths + path] += total;
    }
  }
}

/** Which of the `count` weights from `offset` on, passing over `skipped`, takes their sum beyond `target`. */
function pick(
  weights: ArrayLike<number>,
  offset: number,
  count: number,
  target: number,
  skipped: number,
): number {
  let chosen = 0;
  for (let index = 0, total = 0; index < count && total <= target; index++) {
    if (index === skipped) continue;
    total += weights[offset + index];
    chosen = index;
  }
  return chosen;
}

/** L with LLᵀ = Σ, whose rows are the columns of L⁻¹Σ. */
function lowerRoot(covariance: Matrix): Matrix {
  const { rows, data } = covariance;
  const factor = new Cholesky(rows, (triangle) => {
    for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j <= i; j++) triangle[at++] = data[i * rows + j];
  });
  return fromRows(Array.from({ length: rows }, (_, i) => factor.solveLower(row(covariance, i))));
}
