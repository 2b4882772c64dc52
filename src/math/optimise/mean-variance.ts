import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions, positive } from "../../core/options.js";
import { covarianceMatrix, matrix, perAsset, type Rows, soundRows, vector } from "../array-input.js";
import { RISK_AVERSION } from "../black-litterman/prior.js";
import {
  type CovarianceOptions,
  covarianceMethod,
  estimateCovariance,
} from "../covariance/estimate-covariance.js";
import { row, toArray } from "../linalg/matrix.js";
import { optimalWeights } from "./optimal-weights.js";
import { longOnly, WEIGHT_TOLERANCE, weightCap } from "./weight-limits.js";

export interface CovarianceInput extends CovarianceOptions {
  /** One window of returns for each asset, oldest first, over the same dates. */
  readonly returns: Rows;
}

interface MeanVarianceInput {
  /** In excess of the risk-free rate, over the same period as the covariance. */
  readonly expectedReturns: ArrayLike<number>;
  readonly covariance: Rows;
}

export interface MaxSharpeInput extends MeanVarianceInput {
  /** The most weight of each asset. Default: none. */
  readonly maxWeight?: number;
}

export interface UnconstrainedInput extends MeanVarianceInput {
  /** δ. Default 2.5. */
  readonly riskAversion?: number;
}

const covarianceShape = {
  returns: matrix,
  method: covarianceMethod.optional(),
  halfLifeBars: z.number().min(1).optional(),
  scale: positive.optional(),
};
const moments = { expectedReturns: vector, covariance: covarianceMatrix };
const maxSharpeShape = { ...moments, maxWeight: weightCap.default(Infinity) };
const unconstrainedShape = { ...moments, riskAversion: positive.default(RISK_AVERSION) };

/** The n × n covariance of n assets' returns: Ledoit-Wolf, sample, exponentially weighted, or from factors. */
export function covarianceOf(input: CovarianceInput): number[][] {
  const { returns, ...options } = parseOptions("covarianceOf", covarianceShape, input);
  const windows = Array.from({ length: returns.rows }, (_, asset) => row(returns, asset));
  return soundRows(estimateCovariance(windows, options, true).toMatrix());
}

/**
 * The long-only weights, summing to 1, with the highest μᵀw ÷ √(wᵀΣw). Throws where no such portfolio has a
 * positive expected return, as the ratio then rewards risk.
 */
export function maxSharpe(input: MaxSharpeInput): number[] {
  const { expectedReturns, covariance, maxWeight } = parseOptions("maxSharpe", maxSharpeShape, input);
  perAsset("maxSharpe: expectedReturns", expectedReturns, covariance);
  const { size } = covariance;
  if (size * maxWeight < 1 - WEIGHT_TOLERANCE) {
    const most = Number((size * maxWeight).toPrecision(10));
    throw new InputError(
      `maxSharpe: maxWeight ${maxWeight} on ${size} assets can invest only ${most} of the portfolio.`,
    );
  }
  const limits = longOnly(size, maxWeight);
  const weights = optimalWeights({ covariance, expectedReturns, riskTolerance: "max-sharpe", limits });
  if (weights) return toArray(weights);
  throw new InputError(
    "maxSharpe: no long-only portfolio within maxWeight has a positive expected excess return. " +
      "For minimum variance, give every asset the same positive one.",
  );
}

/** (δΣ)⁻¹μ: the weights with the highest μᵀw − δ ÷ 2 × wᵀΣw. They may be negative, and need not sum to 1. */
export function unconstrainedWeights(input: UnconstrainedInput): number[] {
  const { expectedReturns, covariance, riskAversion } = parseOptions(
    "unconstrainedWeights",
    unconstrainedShape,
    input,
  );
  perAsset("unconstrainedWeights: expectedReturns", expectedReturns, covariance);
  const factor = covariance.factorise();
  if (factor.dependentRows.length === 0)
    return Array.from(factor.solve(expectedReturns), (weight) => weight / riskAversion);
  throw new InputError(
    "unconstrainedWeights: the covariance is singular, as with a repeated asset, a constant price or fewer " +
      "returns than assets. Remove the asset, or use a Ledoit-Wolf covariance.",
  );
}
