import type { Origin } from "../../learn/forecaster.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { clamp, deviation, mean } from "../../math/statistics.js";

/** One mean and one deviation for each column. */
export interface Scaler {
  readonly means: readonly number[];
  readonly deviations: readonly number[];
}

/** In deviations. It keeps one wild bar, such as the first after a long halt, from ruling a fit. */
const LIMIT = 8;
/** Factors are ratios, so a deviation below this is the rounding error of a constant. */
const CONSTANT = 1e-10;

/** From the finite values in the origins' rows. */
export function fitScaler(series: readonly Matrix[], origins: readonly Origin[]): Scaler {
  const { columns } = series[0];
  const means: number[] = [];
  const deviations: number[] = [];
  const buffer = new Float64Array(origins.length);
  for (let column = 0; column < columns; column++) {
    let known = 0;
    for (const origin of origins) {
      const value = series[origin.series].data[origin.row * columns + column];
      if (Number.isFinite(value)) buffer[known++] = value;
    }
    const values = buffer.subarray(0, known);
    const spread = deviation(values);
    means.push(mean(values) || 0);
    deviations.push(spread > CONSTANT ? spread : 0);
  }
  return { means, deviations };
}

/** An undefined value becomes 0, which is the mean, and so does every value of a column that was constant. */
export function standardise({ rows, columns, data }: Matrix, { means, deviations }: Scaler): Matrix {
  const scaled = new Float64Array(data.length);
  for (let start = 0; start < data.length; start += columns) {
    for (let column = 0; column < columns; column++) {
      const score = (data[start + column] - means[column]) / deviations[column];
      if (Number.isFinite(score)) scaled[start + column] = clamp(score, -LIMIT, LIMIT);
    }
  }
  return { rows, columns, data: scaled };
}
