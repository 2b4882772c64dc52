import { InputError } from "../../core/errors.js";
import { sum } from "../../math/statistics.js";
import { type ArmaCoefficients, ArmaFilter } from "./arma-filter.js";
import { minimise } from "./minimise.js";
import { type PackedSeries, withPackedSeries } from "./packed-series.js";

export interface ArimaOrder {
  /** Autoregressive terms. */
  readonly p: number;
  /** Differences. */
  readonly d: number;
  /** Moving-average terms. */
  readonly q: number;
}

/** Plain data. The series, differenced `d` times and less `mean`, is an ARMA process. */
export interface ArimaModel extends ArmaCoefficients {
  readonly d: number;
  /** 0 where `d` is above 0: a differenced series is given no drift. */
  readonly mean: number;
  /** Of the noise. */
  readonly variance: number;
  readonly logLikelihood: number;
  /** Schwarz's criterion, for comparing models of the same `d`. Lower is better. */
  readonly bic: number;
}

export function difference(values: Float64Array, times: number): Float64Array {
  if (times === 0) return values;
  const changes = values.subarray(1).map((value, i) => value - values[i]);
  return difference(changes, times - 1);
}

/**
 * The exact Gaussian maximum likelihood fit of one ARIMA model to one or more independent series. With the
 * noise variance concentrated out, it minimises ln(Σ v²/F ÷ n) + Σ ln F ÷ n: see `ArmaFilter`.
 */
export function fitArima(series: readonly Float64Array[], { p, d, q }: ArimaOrder): ArimaModel {
  const parts = series.map((values) => difference(values, d));
  const lengths = parts.map(({ length }) => length);
  const size = sum(lengths);
  const parameters = p + q + Number(d === 0);
  if (size <= parameters + 1) {
    throw new InputError(`ARIMA(${p}, ${d}, ${q}) cannot be fitted to ${size} values. Give it more data.`);
  }
  const centre = d === 0 ? sum(parts.map(sum)) / size : 0;
  const spread = Math.sqrt(lagProduct(parts, centre, 0) / size);
  if (!Number.isFinite(spread)) throw new InputError("ARIMA was given a value that is not a finite number.");
  if (spread === 0) {
    return { ar: [], ma: [], d, mean: centre, variance: 0, logLikelihood: Infinity, bic: -Infinity };
  }

  const modelAt = (packed: PackedSeries, point: readonly number[]): ArimaModel => {
    const ar = stationary(point.slice(0, p));
    const ma = stationary(point.slice(p, p + q)).map((coefficient) => -coefficient);
    const mean = centre + spread * (point[p + q] ?? 0);
    const filter = new ArmaFilter({ ar, ma }, packed.longest);
    const variance = filter.run(packed, mean) / size;
    const logDeterminant = filter.logDeterminant(lengths);
    const logLikelihood = -(size * (Math.log(2 * Math.PI * variance) + 1) + logDeterminant) / 2;
    const bic = (parameters + 1) * Math.log(size) - 2 * logLikelihood;
    return { ar, ma, d, mean, variance, logLikelihood, bic };
  };
  const start = new Array<number>(parameters).fill(0);
  if (p > 0) start[0] = Math.atanh(lagProduct(parts, centre, 1) / (size * spread ** 2));
  return withPackedSeries(parts, (packed) =>
    modelAt(
      packed,
      minimise((point) => -modelAt(packed, point).logLikelihood / size, start),
    ),
  );
}

/** Gives the expected next `steps` values of any series of up to `length` values, under a fitted model. */
export function arimaPredictor(
  model: ArimaModel,
  length: number,
): (values: Float64Array, steps: number) => Float64Array {
  const filter = new ArmaFilter(model, length);
  return (values, steps) => {
    withPackedSeries([difference(values, model.d)], (packed) => filter.run(packed, model.mean));
    const path = new Float64Array(steps);
    for (let step = 0; step < steps; step++) path[step] = model.mean + filter.advance();
    for (let times = model.d - 1; times >= 0; times--) {
      path[0] += difference(values.subarray(-times - 1), times)[0];
      for (let step = 1; step < steps; step++) path[step] += path[step - 1];
    }
    return path;
  };
}

/** Σ (y_t − centre)(y_{t−lag} − centre), within each series. */
function lagProduct(series: readonly Float64Array[], centre: number, lag: number): number {
  let total = 0;
  for (const values of series) {
    for (let t = lag; t < values.length; t++) total += (values[t] - centre) * (values[t - lag] - centre);
  }
  return total;
}

/** Maps any numbers to a stationary autoregression, by way of its partial autocorrelations (Jones, 1980). */
function stationary(free: readonly number[]): number[] {
  return free
    .map(Math.tanh)
    .reduce<number[]>(
      (earlier, partial) => [
        ...earlier.map((coefficient, i) => coefficient - partial * earlier[earlier.length - 1 - i]),
        partial,
      ],
      [],
    );
}
