import type { Origin } from "../../learn/forecaster.js";
import type { Matrix } from "../../math/linalg/matrix.js";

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
  const [counts, totals, squares] = [0, 1, 2].map(() => new Float64Array(columns));
  for (const origin of origins) {
    const { data } = series[origin.series];
    for (let column = 0, at = origin.row * columns; column < columns; column++, at++) {
      if (!Number.isFinite(data[at])) continue;
      counts[column]++;
      totals[column] += data[at];
    }
  }
  const means = totals.map((total, column) => total / counts[column] || 0);
  for (const origin of origins) {
    const { data } = series[origin.series];
    for (let column = 0, at = origin.row * columns; column < columns; column++, at++) {
      const distance = data[at] - means[column];
      if (Number.isFinite(distance)) squares[column] += distance * distance;
    }
  }
  const spreads = Array.from(squares, (sum, column) => Math.sqrt(sum / (counts[column] - 1)));
  return { means: Array.from(means), deviations: spreads.map((spread) => (spread > CONSTANT ? spread : 0)) };
}

/**
 * Standardises the table in place. An undefined value becomes 0, which is the mean, and so does every value of a
 * column that was constant.
 */
export function standardise(table: Matrix, { means, deviations }: Scaler): Matrix {
  const { columns, data } = table;
  for (let column = 0; column < columns; column++) {
    const centre = means[column];
    const spread = deviations[column];
    for (let at = column; at < data.length; at += columns) {
      const score = (data[at] - centre) / spread;
      if (Math.abs(score) <= LIMIT) data[at] = score;
      else data[at] = Number.isFinite(score) ? Math.sign(score) * LIMIT : 0;
    }
  }
  return table;
}
