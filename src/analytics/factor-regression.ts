import { fitNeweyWest } from "../math/newey-west.js";
import { mean } from "../math/statistics.js";
import { finiteOrNull } from "./metrics.js";

export interface FactorLoading {
  readonly name: string;
  readonly beta: number;
  /** Newey and West's standard error. */
  readonly error: number;
  /** Beta × the factor's mean return, a year. */
  readonly contribution: number;
}

/** Why a portfolio earned what it did. Alpha and the contributions add up to its mean excess return, a year. */
export interface FactorRegression {
  readonly alpha: number;
  readonly alphaError: number;
  readonly loadings: readonly FactorLoading[];
  readonly rSquared: number | null;
  /** How many returns it rests on. */
  readonly observations: number;
}

/** It gives `undefined` where the factors are collinear. */
export function regressOnFactors(
  excessReturns: Float64Array,
  factors: ReadonlyMap<string, Float64Array>,
  periodsPerYear: number,
): FactorRegression | undefined {
  const fit = fitNeweyWest(excessReturns, [...factors.values()]);
  if (!fit) return undefined;
  const { coefficients, errors } = fit;
  return {
    alpha: coefficients[0] * periodsPerYear,
    alphaError: errors[0] * periodsPerYear,
    loadings: [...factors].map(([name, returns], k) => ({
      name,
      beta: coefficients[k + 1],
      error: errors[k + 1],
      contribution: coefficients[k + 1] * mean(returns) * periodsPerYear,
    })),
    rSquared: finiteOrNull(fit.rSquared),
    observations: excessReturns.length,
  };
}
