import type { FactorForm } from "../covariance/covariance.js";
import { FullCovariance } from "../covariance/full-covariance.js";
import { dot, type Matrix, row, zeros } from "../linalg/matrix.js";
import { columnProducts, multiplyTransposed, multiplyVector } from "../linalg/products.js";
import { copyVector, newVector } from "../linalg/vector.js";
import { AssetResponse } from "./asset-response.js";
import { findRoot } from "./find-root.js";
import { distance, type SumLimit, WEIGHT_TOLERANCE, type WeightLimits } from "./weight-limits.js";

const USUAL_STEPS = 20;
const MOST_STEPS = 200;
/** A multiplier grows without end only when the limits contradict each other. */
const LARGEST_MULTIPLIER = 1e9;
/** Keeps the step finite for a limit none of whose weights is free to move. */
const DAMPING = 1e-8;

/**
 * Minimises ½wᵀ(FFᵀ + diag(own))w − gainsᵀw + rate × Σ|w − centre| within limits, by Newton's method on the dual.
 *
 * There is a multiplier for each factor and for each limit on a sum. Given those, each weight has a closed form, so
 * a step takes O(nk²) for n assets and k multipliers. Each solution starts from the multipliers of the one before.
 */
export class DualNewton {
  /** The factors' loadings, then a column for each sum. A sum with a centre has the signs of w − centre there. */
  readonly #columns: Matrix;
  readonly #factors: number;
  readonly #sums: readonly SumLimit[];
  /** The columns of the sums that have a centre. */
  readonly #kinked: readonly number[];
  readonly #damping: Float64Array;
  readonly #response: AssetResponse;
  #multipliers: Float64Array;

  constructor({ loadings, own }: FactorForm, limits: WeightLimits, costCentre?: Float64Array) {
    const { sums } = limits;
    const factors = loadings.columns;
    const width = factors + sums.length;
    this.#columns = { rows: own.length, columns: width, data: newVector(own.length * width) };
    this.#factors = factors;
    this.#sums = sums;
    this.#kinked = sums.flatMap(({ centre }, k) => (centre ? [factors + k] : []));
    this.#multipliers = newVector(width);
    this.#damping = newVector(width).fill(1, 0, factors);
    const { data } = this.#columns;
    for (let i = 0; i < own.length; i++) {
      for (let j = 0; j < factors; j++) data[i * width + j] = loadings.data[i * factors + j];
      for (let k = 0; k < sums.length; k++) {
        data[i * width + factors + k] = sums[k].coefficients?.[i] ?? 1;
        this.#damping[factors + k] += DAMPING / own[i];
      }
    }
    const centres = sums.flatMap(({ centre }) => (centre ? [centre] : []));
    this.#response = new AssetResponse(own, limits, costCentre ? [...centres, costCentre] : centres);
  }

  /** Gives `undefined` if it does not converge, as when no weights keep the limits. */
  solve(gains: Float64Array, costRate = 0): Float64Array | undefined {
    const slopes = this.#slopes(this.#multipliers);
    for (let i = 0; i < slopes.length; i++) slopes[i] -= gains[i];
    this.#response.respond(slopes, slopes, 0, [...this.#kinked.map((j) => this.#multipliers[j]), costRate]);
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const gradient = this.#gradient();
      const movable = [...gradient.keys()].filter((j) => !this.#isAtZero(j) || gradient[j] > 0);
      // The rounding of thousands of weights can add up to more than the finer tolerance.
      const tolerance = WEIGHT_TOLERANCE / (steps < USUAL_STEPS ? 10 : 2);
      if (movable.every((j) => Math.abs(gradient[j]) < tolerance)) return copyVector(this.#response.weights);
      this.#advance(slopes, this.#direction(gradient, movable), gradient, costRate);
      if (!this.#multipliers.every((value) => Math.abs(value) < LARGEST_MULTIPLIER)) break;
    }
    this.#multipliers = newVector(this.#multipliers.length);
    return undefined;
  }

  /** The multiplier of an inequality cannot fall below zero. */
  #isSigned(j: number): boolean {
    return j >= this.#factors && !this.#sums[j - this.#factors].isExact;
  }

  #isAtZero(j: number): boolean {
    return this.#isSigned(j) && this.#multipliers[j] === 0;
  }

  /** What the multipliers add to each weight's slope. Those of kinked sums act through the rates instead. */
  #slopes(multipliers: Float64Array): Float64Array {
    const linear = copyVector(multipliers);
    for (const j of this.#kinked) linear[j] = 0;
    return multiplyVector(this.#columns, linear);
  }

  /** Each factor's exposure less its multiplier, and then how far each sum is above its limit. */
  #gradient(): Float64Array {
    const { weights } = this.#response;
    const { data, columns } = this.#columns;
    const gradient = multiplyTransposed(this.#columns, weights);
    for (let j = 0; j < this.#factors; j++) gradient[j] -= this.#multipliers[j];
    this.#sums.forEach(({ limit, centre }, k) => {
      const j = this.#factors + k;
      gradient[j] = (centre ? distance(weights, centre) : gradient[j]) - limit;
      if (centre)
        for (let i = 0; i < weights.length; i++) data[i * columns + j] = weights[i] < centre[i] ? -1 : 1;
    });
    return gradient;
  }

  /** Newton's step in the `movable` multipliers, less any that it would take below zero at once. */
  #direction(gradient: Float64Array, movable: readonly number[]): Float64Array {
    const curvature = columnProducts(this.#columns, this.#response.mobility);
    for (let moving = movable; ; ) {
      const system = zeros(moving.length, moving.length);
      for (let a = 0; a < moving.length; a++) {
        const entries = row(curvature, moving[a]);
        for (let b = 0; b <= a; b++) system.data[a * moving.length + b] = entries[moving[b]];
      }
      const damping = copyVector(moving.map((j) => this.#damping[j]));
      const step = new FullCovariance(system, damping)
        .factorise(0)
        .solve(copyVector(moving.map((j) => gradient[j])));
      const kept = moving.filter((j, a) => !(this.#isAtZero(j) && step[a] < 0));
      if (kept.length === moving.length) {
        const direction = newVector(gradient.length);
        for (let a = 0; a < moving.length; a++) direction[moving[a]] = step[a];
        return direction;
      }
      moving = kept;
    }
  }

  /** Moves along the direction until the dual all but stops rising, or a multiplier reaches zero. */
  #advance(slopes: Float64Array, direction: Float64Array, gradient: Float64Array, costRate: number): void {
    const multipliers = this.#multipliers;
    const { weights } = this.#response;
    const change = this.#slopes(direction);
    const reach = direction.map((value, j) =>
      value < 0 && this.#isSigned(j) ? -multipliers[j] / value : Infinity,
    );
    const fall = (step: number): number => {
      const rates = this.#kinked.map((j) => Math.max(multipliers[j] + step * direction[j], 0));
      this.#response.respond(slopes, change, step, [...rates, costRate]);
      let rise = dot(change, weights);
      for (let j = 0; j < this.#factors; j++) rise -= direction[j] * (multipliers[j] + step * direction[j]);
      this.#sums.forEach(({ limit, centre }, k) => {
        rise += direction[this.#factors + k] * ((centre ? distance(weights, centre) : 0) - limit);
      });
      return -rise;
    };
    const rise = dot(direction, gradient);
    const largest = Math.min(LARGEST_MULTIPLIER ** 2, ...reach);
    const step = findRoot(fall, { atZero: -rise, start: 1, largest, tolerance: rise / 10 });
    for (let i = 0; i < slopes.length; i++) slopes[i] += step * change[i];
    for (let j = 0; j < direction.length; j++) {
      multipliers[j] = step === reach[j] ? 0 : multipliers[j] + step * direction[j];
    }
  }
}
