import { count, parseOptions } from "../core/options.js";
import { dot } from "../math/linalg/matrix.js";
import { normalCdf, normalDensity } from "../math/normal.js";
import { mean } from "../math/statistics.js";

interface TestResult {
  readonly statistic: number;
  /** The chance of a statistic this large if the hypothesis holds. NaN for values that never vary. */
  readonly pValue: number;
}

/** Tests that values are normal: n (skewness² + excess kurtosis² / 4) / 6 is then χ²(2) (Jarque and Bera, 1980). */
export function jarqueBera(values: ArrayLike<number>): TestResult {
  const gaps = centred(values);
  const moment = (power: number): number => mean(gaps.map((gap) => gap ** power));
  const variance = moment(2);
  const skewness = moment(3) / variance ** 1.5;
  const excessKurtosis = moment(4) / variance ** 2 - 3;
  const statistic = (values.length * (skewness ** 2 + excessKurtosis ** 2 / 4)) / 6;
  return { statistic, pValue: chiSquareTail(statistic, 2) };
}

/** Tests that values are serially uncorrelated: n (n + 2) Σₖ ρₖ² / (n − k) is then χ²(lags) (Ljung and Box, 1978). */
export function ljungBox(values: ArrayLike<number>, lags: number): TestResult {
  const { length } = values;
  parseOptions(
    "ljungBox",
    { lags: count().max(length - 1, `must be less than the ${length} values`) },
    { lags },
  );
  const gaps = centred(values);
  const squares = dot(gaps, gaps);
  let statistic = 0;
  for (let lag = 1; lag <= lags; lag++) {
    statistic += (length * (length + 2) * (dot(gaps.subarray(lag), gaps) / squares) ** 2) / (length - lag);
  }
  return { statistic, pValue: chiSquareTail(statistic, lags) };
}

function centred(values: ArrayLike<number>): Float64Array {
  const shifted = Float64Array.from(values, (value) => value - values[0]);
  const centre = mean(shifted);
  return shifted.map((value) => value - centre);
}

/** P(χ²(ν) > x) for a whole ν, by Q(ν + 2) = Q(ν) + (x / 2)^(ν / 2) e^(−x / 2) / Γ(ν / 2 + 1). */
function chiSquareTail(x: number, degrees: number): number {
  const isOdd = degrees % 2 === 1;
  const root = Math.sqrt(x);
  let tail = isOdd ? 2 * normalCdf(-root) : 0;
  let term = isOdd ? 2 * root * normalDensity(root) : Math.exp(-x / 2);
  for (let reached = degrees % 2; reached < degrees; reached += 2) {
    tail += term;
    term *= x / (reached + 2);
  }
  return tail;
}
