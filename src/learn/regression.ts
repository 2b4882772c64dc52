import { FullCovariance } from "../math/covariance/full-covariance.js";
import { dot, fromRows } from "../math/linalg/matrix.js";
import { clamp } from "../math/statistics.js";

/** An input further from its mean is taken as this far, since a line says little outside its data. */
const MOST_DEVIATIONS = 3;
/** A variance below this share of the squared mean is rounding error: the input has never varied. */
const LEAST_RELATIVE_VARIANCE = 1e-20;

interface Prediction {
  readonly mean: number;
  readonly deviation: number;
}

interface RegressionPosterior {
  /** The effect of one standard deviation of each input. */
  readonly slopes: readonly number[];
  /** The mean and the standard deviation of a new outcome. */
  predict(inputs: readonly number[]): Prediction;
}

/**
 * Bayesian linear regression that learns one outcome at a time and can forget: y = α + βᵀz + ε, where z is
 * the inputs standardised by their weighted moments so far and ε ~ N(0, σ²). The prior is conjugate, and worth
 * n₀ = `priorObservations` outcomes: α and each β are N(0, σ² / n₀), and σ² is inverse gamma with mean 1 and
 * scale n₀ / 2, so outcomes should be of about unit size.
 */
export class OnlineRegression {
  readonly #inputs: number;
  readonly #prior: number;
  #weight = 0;
  /** The weighted means of the inputs and then the outcome, and their centred sums of products. */
  readonly #means: Float64Array;
  readonly #products: Float64Array;

  constructor(inputs: number, priorObservations: number) {
    this.#inputs = inputs;
    this.#prior = priorObservations;
    this.#means = new Float64Array(inputs + 1);
    this.#products = new Float64Array((inputs + 1) ** 2);
  }

  /** Adds an outcome that counts for `weight` (above 0) independent ones. */
  observe(inputs: readonly number[], outcome: number, weight: number): void {
    const gaps = [...inputs, outcome].map((value, i) => value - this.#means[i]);
    const share = weight / (this.#weight + weight);
    for (let i = 0; i < gaps.length; i++) {
      this.#means[i] += share * gaps[i];
      for (let j = 0; j <= i; j++)
        this.#products[i * gaps.length + j] += this.#weight * share * gaps[i] * gaps[j];
    }
    this.#weight += weight;
  }

  /** Multiplies the weight of every outcome so far by `factor`. The prior keeps its own. */
  forget(factor: number): void {
    this.#weight *= factor;
    for (let i = 0; i < this.#products.length; i++) this.#products[i] *= factor;
  }

  posterior(): RegressionPosterior {
    const size = this.#inputs;
    const weight = this.#weight;
    const prior = this.#prior;
    const means = this.#means.slice();
    const product = (i: number, j: number): number => this.#products[i * (size + 1) + j];
    const scales = new Float64Array(size).map((_, i) => {
      const variance = product(i, i) / weight;
      return variance > LEAST_RELATIVE_VARIANCE * means[i] ** 2 ? 1 / Math.sqrt(variance) : 0;
    });
    const correlations = fromRows(
      Array.from(scales, (one, i) => scales.map((other, j) => product(i, j) * one * other)),
    );
    const precision = new FullCovariance(correlations, new Float64Array(size).fill(prior)).factorise();
    const evidence = scales.map((scale, i) => scale * product(size, i));
    const slopes = precision.solve(evidence);
    const intercept = (weight * means[size]) / (weight + prior);
    const unexplained = product(size, size) - dot(slopes, evidence) + prior * intercept * means[size];
    const noise = (prior + unexplained) / (prior + weight);
    return {
      slopes: Array.from(slopes),
      predict(inputs): Prediction {
        const z = scales.map((scale, i) =>
          clamp(scale * (inputs[i] - means[i]), -MOST_DEVIATIONS, MOST_DEVIATIONS),
        );
        const leverage = 1 / (weight + prior) + dot(z, precision.solve(z));
        return { mean: intercept + dot(slopes, z), deviation: Math.sqrt(noise * (1 + leverage)) };
      },
    };
  }
}
