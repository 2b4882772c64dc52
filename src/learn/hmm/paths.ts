import { FullCovariance } from "../../math/covariance/full-covariance.js";
import { type Matrix, toRows, zeros } from "../../math/linalg/matrix.js";
import type { Random } from "../../math/random.js";
import { sum } from "../../math/statistics.js";
import type { GaussianHmm } from "./hmm.js";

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
  /** 1 / log P(stay), for each state. */
  readonly #stayScales: Float64Array;
  /** Cumulative probabilities: a row for leaving each state, and a last one for the first step. */
  readonly #edges: Float64Array;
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
    this.#stayScales = Float64Array.from(
      start,
      (_, state) => 1 / Math.log(transitions.data[state * (start.length + 1)]),
    );
    const exits = toRows(transitions).map((chances, state) => chances.with(state, 0));
    this.#edges = cumulativeShares([...exits, start]);
    this.#states = new Int32Array(paths).map(() => this.#drawState(start.length));
    this.#stays = new Float64Array(paths).map((_, path) => this.#drawStay(this.#states[path]));
    this.#shocks = new Float64Array(means.columns);
  }

  advance(steps: number): this {
    const states = this.#stayScales.length;
    const visits = new Float64Array(states);
    for (let path = 0; path < this.#states.length; path++) {
      let state = this.#states[path];
      let stay = this.#stays[path];
      let left = steps;
      while (stay < left) {
        visits[state] += stay;
        left -= stay;
        state = this.#drawState(state);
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

  #drawState(from: number): number {
    const states = this.#stayScales.length;
    const draw = this.#random.uniform();
    let state = 0;
    for (let edge = 0; edge < states - 1; edge++) state += Number(draw > this.#edges[from * states + edge]);
    return state;
  }

  /** A geometric number of steps, from 1 up; Infinity in a state that is never left. */
  #drawStay(state: number): number {
    return 1 + Math.floor(Math.abs(Math.log(this.#random.uniform()) * this.#stayScales[state]));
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

/** Each row's running sums as shares of its total. */
function cumulativeShares(rows: readonly (readonly number[])[]): Float64Array {
  return Float64Array.from(
    rows.flatMap((weights) => weights.map((_, index) => sum(weights.slice(0, index + 1)) / sum(weights))),
  );
}

/** L with LLᵀ = Σ, whose rows are the columns of L⁻¹Σ. */
function lowerRoot(covariance: Matrix): Matrix {
  return new FullCovariance(covariance).factorise().solveLowerRows(covariance);
}
