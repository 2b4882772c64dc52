import { smallMatrices } from "./linalg/small-matrices.js";

interface RobustFit {
  /** The intercept, and then one for each regressor. */
  readonly coefficients: readonly number[];
  readonly errors: readonly number[];
  readonly rSquared: number;
}

/**
 * Least squares with an intercept, and errors that allow for changing variance and serial correlation (Newey and West,
 * 1987). It gives `undefined` where the regressors are collinear.
 */
export function fitNeweyWest(
  outcomes: Float64Array,
  regressors: readonly Float64Array[],
): RobustFit | undefined {
  const { Matrix, SingularValueDecomposition } = smallMatrices();
  const count = outcomes.length;
  const design = new Matrix(Array.from(outcomes, (_, t) => [1, ...regressors.map((values) => values[t])]));
  const decomposition = new SingularValueDecomposition(design.transpose().mmul(design));
  if (!(decomposition.condition < 1e13)) return undefined;
  const influence = design.mmul(decomposition.inverse());
  const y = Matrix.columnVector([...outcomes]);
  const coefficients = influence.transpose().mmul(y);
  const residuals = Matrix.sub(y, design.mmul(coefficients));
  const lags = Math.floor(4 * (count / 100) ** (2 / 9));
  const errors = influence
    .mulColumnVector(residuals)
    .transpose()
    .to2DArray()
    .map((scores) => Math.sqrt(longRunSquares(scores, lags)));
  const rSquared = 1 - residuals.norm() ** 2 / Matrix.sub(y, y.mean()).norm() ** 2;
  return { coefficients: coefficients.to1DArray(), errors, rSquared };
}

/** The sum of the squares, plus twice the products of values up to `lags` apart at Bartlett's falling weights. */
export function longRunSquares(values: ArrayLike<number>, lags: number): number {
  let total = 0;
  for (let lag = 0; lag <= lags; lag++) {
    let products = 0;
    for (let t = lag; t < values.length; t++) products += values[t] * values[t - lag];
    total += (lag === 0 ? 1 : 2 * (1 - lag / (lags + 1))) * products;
  }
  return total;
}
