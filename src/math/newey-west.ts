import { smallMatrices } from "./linalg/small-matrices.js";

export interface RobustFit {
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
    .map((scores) => {
      let variance = 0;
      for (let lag = 0; lag <= lags; lag++) {
        const weight = lag === 0 ? 1 : 2 * (1 - lag / (lags + 1));
        for (let t = lag; t < count; t++) variance += weight * scores[t] * scores[t - lag];
      }
      return Math.sqrt(variance);
    });
  const rSquared = 1 - residuals.norm() ** 2 / Matrix.sub(y, y.mean()).norm() ** 2;
  return { coefficients: coefficients.to1DArray(), errors, rSquared };
}
