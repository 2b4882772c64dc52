import { Cholesky } from "./cholesky.js";
import type { Matrix } from "./matrix.js";

/** Σ + diag(ridge). */
export interface Curvature {
  readonly covariance: Matrix;
  readonly ridge: Float64Array;
}

/** An equation on the free weights, whose coefficients are small whole numbers. */
export interface Equation {
  readonly coefficients: readonly number[];
  readonly value: number;
}

/** An equation solved for one weight. `terms` holds its coefficients, its value, then how it was made. */
interface Pivot {
  readonly asset: number;
  readonly terms: number[];
}

const ZERO = 1e-9;

/**
 * Minimises a quadratic over some free weights that are tied by a few linear equations. Each equation is
 * solved for one weight, and the curvature is factorised in the rest (Nocedal and Wright, "Numerical
 * Optimization", section 16.2). The equations then hold to rounding however ill-conditioned Σ is.
 */
export class NullSpace {
  /** By how much the equations contradict each other. */
  readonly inconsistency: number = 0;
  readonly #pivots: Pivot[] = [];
  readonly #equations: number;
  readonly #width: number;
  /** The free assets that no equation was solved for. */
  readonly #others: number[];
  /** For each pivot, its coefficients on the others. */
  readonly #ties: number[][];
  readonly #factor: Cholesky;

  constructor(curvature: Curvature, free: readonly number[], equations: readonly Equation[]) {
    const width = free.length;
    this.#width = width;
    this.#equations = equations.length;
    for (const [index, { coefficients, value }] of equations.entries()) {
      const terms = coefficients.concat(
        value,
        equations.map((_, other) => (other === index ? 1 : 0)),
      );
      const unmet = this.#eliminate(terms, free, curvature.ridge);
      this.inconsistency = Math.max(this.inconsistency, unmet);
    }
    const solvedFor = this.#pivots.map(({ asset }) => asset);
    const isOther = free.map((asset) => !solvedFor.includes(asset));
    this.#others = free.filter((_, column) => isOther[column]);
    this.#ties = this.#pivots.map(({ terms }) =>
      terms.filter((_, column) => column < width && isOther[column]),
    );
    this.#factor = new Cholesky(this.#others.length, (triangle) =>
      writeReduced(triangle, curvature, this.#others, solvedFor, this.#ties),
    );
  }

  /** The assets whose gradient `multipliers` reads. */
  get pivotAssets(): number[] {
    return this.#pivots.map(({ asset }) => asset);
  }

  /** Sets the free weights to values that meet the equations. */
  meetEquations(weights: Float64Array): void {
    for (const asset of this.#others) weights[asset] = 0;
    for (const { asset, terms } of this.#pivots) weights[asset] = terms[this.#width];
  }

  /** The move d of the free weights that keeps the equations and minimises ½dᵀΣd − pullᵀd. */
  move(pull: Float64Array): Float64Array {
    const others = this.#others;
    const reduced = new Float64Array(others.length);
    for (let j = 0; j < others.length; j++) reduced[j] = pull[others[j]];
    for (const [k, { asset }] of this.#pivots.entries()) {
      const ties = this.#ties[k];
      for (let j = 0; j < others.length; j++) reduced[j] -= ties[j] * pull[asset];
    }
    const solved = this.#factor.solve(reduced);
    const move = new Float64Array(pull.length);
    for (let j = 0; j < others.length; j++) move[others[j]] = solved[j];
    for (const [k, { asset }] of this.#pivots.entries()) {
      const ties = this.#ties[k];
      for (let j = 0; j < others.length; j++) move[asset] -= ties[j] * solved[j];
    }
    return move;
  }

  /** The equations' Lagrange multipliers at a minimum; 0 for one that the earlier equations imply. */
  multipliers(gradient: Float64Array): number[] {
    const multipliers = new Array<number>(this.#equations).fill(0);
    for (const { asset, terms } of this.#pivots) {
      for (let k = 0; k < multipliers.length; k++)
        multipliers[k] -= terms[this.#width + 1 + k] * gradient[asset];
    }
    return multipliers;
  }

  /**
   * One step of Gauss-Jordan elimination, which pivots on the calmest asset so that no small variance is lost
   * beside a large one. Returns what is left unmet of an equation that has nothing to pivot on.
   */
  #eliminate(terms: number[], free: readonly number[], ridge: Float64Array): number {
    for (const pivot of this.#pivots) subtract(terms, pivot.terms, terms[free.indexOf(pivot.asset)]);
    let column = -1;
    for (let j = 0; j < free.length; j++) {
      if (Math.abs(terms[j]) > ZERO && (column < 0 || ridge[free[j]] < ridge[free[column]])) column = j;
    }
    if (column < 0) return Math.abs(terms[free.length]);
    const size = terms[column];
    for (let j = 0; j < terms.length; j++) terms[j] /= size;
    for (const pivot of this.#pivots) subtract(pivot.terms, terms, pivot.terms[column]);
    this.#pivots.push({ asset: free[column], terms });
    return 0;
  }
}

function subtract(from: number[], terms: readonly number[], times: number): void {
  if (times !== 0) for (let j = 0; j < from.length; j++) from[j] -= times * terms[j];
}

/** Writes ZᵀHZ = H_NN − CᵀW − WᵀC, where W = H_BN − ½H_BB C, for pivots B tied to the others N by C. */
function writeReduced(
  triangle: Float64Array,
  { covariance: { data, columns }, ridge }: Curvature,
  others: readonly number[],
  pivots: readonly number[],
  ties: readonly number[][],
): void {
  const size = others.length;
  for (let i = 0, at = 0; i < size; i++) {
    const start = others[i] * columns;
    for (let j = 0; j <= i; j++) triangle[at++] = data[start + others[j]];
    triangle[at - 1] += ridge[others[i]];
  }
  for (const [k, pivot] of pivots.entries()) {
    const c = ties[k];
    const w = others.map((asset) => data[pivot * columns + asset]);
    for (const [l, other] of pivots.entries()) {
      subtract(w, ties[l], (data[pivot * columns + other] + (l === k ? ridge[pivot] : 0)) / 2);
    }
    for (let i = 0, at = 0; i < size; i++) {
      const ci = c[i];
      const wi = w[i];
      for (let j = 0; j <= i; j++) triangle[at++] -= ci * w[j] + wi * c[j];
    }
  }
}
