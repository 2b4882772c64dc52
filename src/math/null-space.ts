import { Cholesky } from "./cholesky.js";
import type { Curvature } from "./curvature.js";
import { pooledVector } from "./vector-pool.js";

const ZERO = 1e-9;

/**
 * Minimises a quadratic over some free weights that are tied by a few linear equations. Each equation is
 * solved for one weight, its pivot, and the curvature is factorised in the others (Nocedal and Wright,
 * "Numerical Optimization", section 16.2). The equations then hold to rounding however ill-conditioned Σ is.
 */
export class NullSpace {
  /** By how much the equations contradict each other. */
  readonly inconsistency: number = 0;
  /** The free assets: first the pivots, then the others. */
  readonly #free: number[];
  /** The equations that have a pivot, reduced to a coefficient of 1 on it and 0 on the other pivots. */
  readonly #reduced: Float64Array[] = [];
  readonly #factor: Cholesky;

  /**
   * Each of the r `equations` holds a small whole coefficient for each free asset, then its value, then r
   * zeros, in which the elimination records its steps. They are overwritten.
   */
  constructor(curvature: Curvature, free: readonly number[], equations: readonly Float64Array[]) {
    this.#free = free.slice();
    for (let k = 0; k < equations.length; k++) {
      equations[k][free.length + 1 + k] = 1;
      if (this.#eliminate(equations[k], equations, curvature.ridge)) continue;
      this.inconsistency = Math.max(this.inconsistency, Math.abs(equations[k][free.length]));
    }
    this.#factor = new Cholesky(free.length - this.#reduced.length, (triangle) =>
      writeReducedCurvature(triangle, curvature, this.#free, this.#reduced),
    );
  }

  /** Given zeros for the free weights, sets the pivots so that the equations hold. */
  meetEquations(weights: Float64Array): void {
    const free = this.#free;
    for (let k = 0; k < this.#reduced.length; k++) weights[free[k]] = this.#reduced[k][free.length];
  }

  /** Adds `times` the move d of the free weights that keeps the equations and minimises ½dᵀΣd − pullᵀd. */
  move(weights: Float64Array, pull: Float64Array, times: number): void {
    const free = this.#free;
    const rank = this.#reduced.length;
    const size = free.length - rank;
    const netPull = pooledVector(size);
    for (let j = 0; j < size; j++) netPull[j] = pull[free[rank + j]];
    for (let k = 0; k < rank; k++) {
      const ties = this.#reduced[k];
      for (let j = 0; j < size; j++) netPull[j] -= ties[rank + j] * pull[free[k]];
    }
    const move = this.#factor.solve(netPull);
    for (let j = 0; j < size; j++) weights[free[rank + j]] += times * move[j];
    for (let k = 0; k < rank; k++) {
      const ties = this.#reduced[k];
      let total = 0;
      for (let j = 0; j < size; j++) total += ties[rank + j] * move[j];
      weights[free[k]] -= times * total;
    }
  }

  /** An equation's Lagrange multiplier at a minimum; 0 if the earlier equations imply it. */
  multiplier(equation: number, gradient: Float64Array): number {
    const free = this.#free;
    let multiplier = 0;
    for (let k = 0; k < this.#reduced.length; k++) {
      multiplier -= this.#reduced[k][free.length + 1 + equation] * gradient[free[k]];
    }
    return multiplier;
  }

  /**
   * One step of Gauss-Jordan elimination, unless the equation has nothing left to pivot on. It takes the
   * calmest asset, so that no small variance is lost beside a large one.
   */
  #eliminate(equation: Float64Array, all: readonly Float64Array[], ridge: Float64Array): boolean {
    const free = this.#free;
    const rank = this.#reduced.length;
    let column = -1;
    for (let j = rank; j < free.length; j++) {
      if (Math.abs(equation[j]) > ZERO && (column < 0 || ridge[free[j]] < ridge[free[column]])) column = j;
    }
    if (column < 0) return false;
    swap(free, rank, column);
    for (const terms of all) swap(terms, rank, column);
    const size = equation[rank];
    for (let j = 0; j < equation.length; j++) equation[j] /= size;
    for (const terms of all) if (terms !== equation) subtract(terms, equation, terms[rank]);
    this.#reduced.push(equation);
    return true;
  }
}

function swap(values: number[] | Float64Array, i: number, j: number): void {
  const moved = values[i];
  values[i] = values[j];
  values[j] = moved;
}

function subtract(from: Float64Array, terms: Float64Array, times: number): void {
  if (times !== 0) for (let j = 0; j < from.length; j++) from[j] -= times * terms[j];
}

/** Writes ZᵀHZ = H_NN − CᵀW − WᵀC, where W = H_BN − ½H_BB C, for pivots B tied to the others N by C. */
function writeReducedCurvature(
  triangle: Float64Array,
  { covariance: { data, columns }, ridge }: Curvature,
  free: readonly number[],
  ties: readonly Float64Array[],
): void {
  const rank = ties.length;
  for (let k = 0; k < rank; k++) {
    const c = ties[k];
    const w = pooledVector(free.length);
    const pivotRow = free[k] * columns;
    for (let j = rank; j < free.length; j++) w[j] = data[pivotRow + free[j]];
    for (let l = 0; l < rank; l++) {
      subtract(w, ties[l], (data[pivotRow + free[l]] + (l === k ? ridge[free[k]] : 0)) / 2);
    }
    for (let i = rank, at = 0; i < free.length; i++) {
      const ci = c[i];
      const wi = w[i];
      if (k === 0) {
        const row = free[i] * columns;
        for (let j = rank; j <= i; j++) triangle[at++] = data[row + free[j]] - ci * w[j] - wi * c[j];
        triangle[at - 1] += ridge[free[i]];
      } else {
        for (let j = rank; j <= i; j++) triangle[at++] -= ci * w[j] + wi * c[j];
      }
    }
  }
}
