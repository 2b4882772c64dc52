import type { Covariance, Factorisation } from "../covariance/covariance.js";
import type { Portfolio } from "../linalg/portfolios.js";
import { newVector } from "../linalg/vector.js";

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
  readonly #factor: Factorisation;

  /**
   * Each of the r `equations` holds a coefficient for each free asset, then its value, then r
   * zeros, in which the elimination records its steps. They are overwritten.
   */
  constructor(curvature: Covariance, free: readonly number[], equations: readonly Float64Array[]) {
    this.#free = free.slice();
    for (let k = 0; k < equations.length; k++) {
      equations[k][free.length + 1 + k] = 1;
      if (this.#eliminate(equations[k], equations, curvature.variances)) continue;
      this.inconsistency = Math.max(this.inconsistency, Math.abs(equations[k][free.length]));
    }
    this.#factor = curvature.project(this.#moves()).factorise();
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
    const netPull = newVector(size);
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

  /** The trades that keep the equations: one of each free asset that is no pivot, paid for by the pivots. */
  #moves(): Portfolio[] {
    const free = this.#free;
    const rank = this.#reduced.length;
    const moves: Portfolio[] = [];
    for (let j = rank; j < free.length; j++) {
      const assets = [free[j]];
      const weights = [1];
      for (let k = 0; k < rank; k++) {
        if (this.#reduced[k][j] === 0) continue;
        assets.push(free[k]);
        weights.push(-this.#reduced[k][j]);
      }
      moves.push({ assets, weights });
    }
    return moves;
  }

  /**
   * One step of Gauss-Jordan elimination, unless the equation has nothing left to pivot on. It takes the
   * calmest of the assets with a large coefficient, so that no small variance is lost beside a large one.
   */
  #eliminate(equation: Float64Array, all: readonly Float64Array[], variances: Float64Array): boolean {
    const free = this.#free;
    const rank = this.#reduced.length;
    let least = ZERO;
    for (let j = rank; j < free.length; j++) least = Math.max(least, Math.abs(equation[j]) / 4);
    let column = -1;
    for (let j = rank; j < free.length; j++) {
      if (Math.abs(equation[j]) > least && (column < 0 || variances[free[j]] < variances[free[column]]))
        column = j;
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
