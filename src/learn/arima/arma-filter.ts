import { dot } from "../../math/linalg/matrix.js";

/** y_t = Σ ar_i y_{t−i} + ε_t + Σ ma_j ε_{t−j}, stationary and invertible. */
export interface ArmaCoefficients {
  readonly ar: readonly number[];
  readonly ma: readonly number[];
}

/** Once a forecast's variance is this close to that of the noise, the filter's gain no longer changes. */
const SETTLED = 1e-12;
const MAX_DOUBLINGS = 60;

/**
 * The Kalman filter of an ARMA process with unit noise, started from its stationary distribution, in Harvey's
 * form (Durbin and Koopman, Time Series Analysis by State Space Methods, 3.4): the state moves by T, which has
 * `ar` in its first column and ones above its diagonal, and takes the noise through R = (1, ma). The gains do
 * not depend on the data, so they are computed once for all series.
 */
export class ArmaFilter {
  /** After `run`: the expected state one step after the last value. Its first entry is the forecast. */
  readonly state: Float64Array;
  readonly #ar: Float64Array;
  /** Steps × states. The last step's gain and variance hold from then on. */
  readonly #gains: Float64Array;
  readonly #variances: Float64Array;

  /** `length` is that of the longest series to filter. */
  constructor({ ar, ma }: ArmaCoefficients, length: number) {
    const size = Math.max(ar.length, ma.length + 1);
    this.#ar = new Float64Array(size);
    this.#ar.set(ar);
    this.state = new Float64Array(size + 1);
    const noise = new Float64Array(size);
    noise.set([1, ...ma]);
    [this.#gains, this.#variances] = kalmanGains(this.#ar, noise, length);
  }

  /** Filters `values` − `mean`, and returns Σ v_t² ÷ F_t over the one-step errors v and their variances F. */
  run(values: Float64Array, mean: number): number {
    const { state } = this;
    const ar = this.#ar;
    const gains = this.#gains;
    const variances = this.#variances;
    const size = ar.length;
    const last = variances.length - 1;
    state.fill(0);
    let squares = 0;
    // The state's first entry. Each step waits for it, so it is kept out of memory.
    let forecast = 0;
    for (let t = 0; t < values.length; t++) {
      const step = Math.min(t, last);
      const value = values[t] - mean;
      const error = value - forecast;
      squares += (error * error) / variances[step];
      forecast = ar[0] * value + state[1] + gains[step * size] * error;
      for (let i = 1; i < size; i++) state[i] = ar[i] * value + state[i + 1] + gains[step * size + i] * error;
    }
    state[0] = forecast;
    return squares;
  }

  /** Σ ln F_t over a series of this length. */
  logDeterminant(length: number): number {
    let product = 1;
    for (const variance of this.#variances.subarray(0, length)) product *= variance;
    return Math.log(product);
  }

  /** Returns the next forecast, less the mean, and moves the state on by a step with no value seen. */
  advance(): number {
    const { state } = this;
    const forecast = state[0];
    for (let i = 0; i < this.#ar.length; i++) state[i] = this.#ar[i] * forecast + state[i + 1];
    return forecast;
  }
}

/** A value reveals the state's first entry, so each step's covariance is the rest of the last one, shifted up. */
function kalmanGains(ar: Float64Array, noise: Float64Array, length: number): [Float64Array, Float64Array] {
  const size = ar.length;
  const covariance = stationaryCovariance(ar, noise).map((row) => Float64Array.of(...row, 0));
  covariance.push(new Float64Array(size + 1));
  const gains: number[] = [];
  const variances: number[] = [];
  for (let step = 0; step < length; step++) {
    const variance = covariance[0][0];
    variances.push(variance);
    for (let i = 0; i < size; i++) gains.push(covariance[0][i + 1] / variance);
    if (variance - 1 < SETTLED) break;
    for (let i = 0, first = step * size; i < size; i++) {
      for (let j = 0; j < size; j++) {
        const explained = gains[first + i] * gains[first + j] * variance;
        covariance[i][j] = covariance[i + 1][j + 1] - explained + noise[i] * noise[j];
      }
    }
  }
  return [new Float64Array(gains), new Float64Array(variances)];
}

/** P = Σ_k Tᵏ R Rᵀ (Tᵏ)ᵀ, summed by doubling the number of terms at each step. */
function stationaryCovariance(ar: Float64Array, noise: Float64Array): number[][] {
  const indices = Array.from(ar.keys());
  const timesTransposed = (a: number[][], b: number[][]): number[][] =>
    a.map((row) => b.map((other) => dot(row, other)));
  let power = indices.map((i) => indices.map((j) => (j === 0 ? ar[i] : Number(j === i + 1))));
  let covariance = indices.map((i) => indices.map((j) => noise[i] * noise[j]));
  for (let doubling = 0; doubling < MAX_DOUBLINGS; doubling++) {
    if (power.every((row) => dot(row, row) < Number.EPSILON ** 2)) break;
    const added = timesTransposed(timesTransposed(power, covariance), power);
    covariance = covariance.map((row, i) => row.map((entry, j) => entry + added[i][j]));
    power = timesTransposed(
      power,
      indices.map((j) => power.map((row) => row[j])),
    );
  }
  return covariance;
}
