import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { fraction, parseOptions, positive } from "../../core/options.js";
import { covarianceMatrix, perAsset, type Rows, sparseVector, vector } from "../array-input.js";
import { portfolioVariance } from "../covariance/covariance.js";
import { addMultiple, toArray, toRows } from "../linalg/matrix.js";
import { portfolioReturn } from "../linalg/portfolios.js";
import { addVectors } from "../linalg/vector.js";
import { impliedReturns, RISK_AVERSION } from "./prior.js";
import { errorForConfidence, ViewUpdate } from "./view-update.js";

/** A belief about the expected return of a portfolio, with either its `variance` or a `confidence`. */
export type View = {
  /** One for each asset: a 1 for a view on an asset, or a 1 and a −1 for one against another. */
  readonly weights: ArrayLike<number>;
  /** In the units of the prior: usually annual, and in excess of the risk-free rate. */
  readonly expectedReturn: number;
  /** What an error calls the view. Default: its number, from 1. */
  readonly name?: string;
} & (
  | { readonly variance: number; readonly confidence?: undefined }
  | { readonly confidence: number; readonly variance?: undefined }
);

export interface BlackLittermanInput {
  /** Σ, n × n. */
  readonly covariance: Rows;
  readonly marketWeights: ArrayLike<number>;
  /** δ. Default 2.5. */
  readonly riskAversion?: number;
  /** The prior's uncertainty, as a share of Σ. Default 0.05. */
  readonly tau?: number;
  /** Default: none. */
  readonly views?: readonly View[];
}

export interface BlackLittermanResult {
  /** π = δΣw: the returns at which the market portfolio is optimal. */
  readonly prior: number[];
  readonly posterior: number[];
  /** Σ + M: the covariance of returns, where M is the uncertainty that is left about their means. */
  readonly posteriorCovariance: number[][];
}

const view = z.object({
  weights: sparseVector,
  expectedReturn: z.number(),
  name: z.string().optional(),
  variance: z.number().min(0, "must be at least 0").optional(),
  confidence: fraction.optional(),
});

const shape = {
  covariance: covarianceMatrix,
  marketWeights: vector,
  riskAversion: positive.default(RISK_AVERSION),
  tau: positive.default(0.05),
  views: z.array(view).default([]),
};

/**
 * Blends the returns that the market implies with independent views: μ = π + τΣPᵀ(PτΣPᵀ + Ω)⁻¹(Q − Pπ)
 * (He and Litterman, 1999). A confidence c stands for the variance (1 − c) ÷ c × τpᵀΣp (Idzorek, 2005), so a
 * lone view moves its portfolio's return that share of the way.
 */
export function blackLitterman(input: BlackLittermanInput): BlackLittermanResult {
  const { covariance, marketWeights, riskAversion, tau, views } = parseOptions(
    "blackLitterman",
    shape,
    input,
  );
  perAsset("blackLitterman: marketWeights", marketWeights, covariance);
  const prior = impliedReturns(covariance, marketWeights, riskAversion);

  const kept = views.flatMap(
    ({ weights: legs, expectedReturn, variance, confidence, name: given }, index) => {
      const name = given ?? `view ${index + 1}`;
      perAsset(`blackLitterman: the weights of ${name}`, legs, covariance);
      if ((variance === undefined) === (confidence === undefined)) {
        throw new InputError(`blackLitterman: give ${name} either a variance or a confidence.`);
      }
      if (confidence === 0) return [];
      const { assets, weights } = legs;
      const spread = Math.max(portfolioVariance(covariance, legs), 0);
      const error =
        confidence === undefined ? Number(variance) / tau : errorForConfidence(confidence, spread);
      return [{ name, assets, weights, error, surprise: expectedReturn - portfolioReturn(legs, prior) }];
    },
  );

  const update = new ViewUpdate(covariance, kept);
  const [shift] = update.shifts([new Float64Array(kept.map(({ surprise }) => surprise))]);
  let posteriorCovariance: number[][] | undefined;
  return {
    prior: toArray(prior),
    posterior: toArray(addVectors(prior, shift)),
    get posteriorCovariance(): number[][] {
      posteriorCovariance ??= toRows(addMultiple(covariance.toMatrix(), tau, update.posteriorCovariance()));
      return posteriorCovariance;
    },
  };
}
