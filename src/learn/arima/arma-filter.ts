import { dot } from "../../math/linalg/matrix.js";
import { sum } from "../../math/statistics.js";
import { LANES, type PackedSeries } from "./packed-series.js";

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
  /** After `run` on one series: the expected state one step after the last value. Its first entry is the forecast. */
  readonly state: Float64Array;
  readonly #ar: Float64Array;
  /** Steps × states. The last step's gain and variance hold from then on. */
  readonly #gains: Float64Array;
  readonly #variances: Float64Array;

  /** `length` is that of the longest series to filter. */
  constructor({ ar, ma }: ArmaCoefficients, length: number) {
    const size = Math.max(ar.length, ma.length + 1, 2);
    this.#ar = new Float64Array(size);
    this.#ar.set(ar);
    this.state = new Float64Array(size + 1);
    const noise = new Float64Array(size);
    noise.set([1, ...ma]);
    [this.#gains, this.#variances] = kalmanGains(this.#ar, noise, length);
  }

  /** Filters each series less `mean`, and returns Σ v_t² ÷ F_t over the one-step errors v and their variances F. */
  run({ kernels, quads, longest }: PackedSeries, mean: number): number {
    return kernels.scoped(() => {
      const size = this.#ar.length;
      const count = this.#variances.length;
      const ar = kernels.copyIn(this.#ar);
      const gains = kernels.copyIn(this.#gains);
      const variances = kernels.copyIn(this.#variances);
      const state = kernels.allocate(8 * LANES * (size + 1));
      const sums = kernels.f64(kernels.allocate(8 * LANES * longest), LANES * longest);
      let squares = 0;
      for (const { values, lengths, steps } of quads) {
        kernels.run.filterQuad(
          values,
          steps,
          mean,
          size,
          ar,
          gains,
          variances,
          count,
          state,
          sums.byteOffset,
        );
        for (let lane = 0; lane < lengths.length; lane++) {
          if (lengths[lane] > 0) squares += sums[LANES * (lengths[lane] - 1) + lane];
        }
      }
      const states = kernels.f64(state, LANES * size);
      for (let i = 0; i < size; i++) this.state[i] = states[LANES * i];
      return squares;
    });
  }

  /** Σ ln F_t over series of these lengths. */
  logDeterminant(lengths: readonly number[]): number {
    const products = [1];
    for (let t = 0; t < this.#variances.length; t++) products.push(products[t] * this.#variances[t]);
    return sum(lengths.map((length) => Math.log(products[Math.min(length, products.length - 1)])));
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
