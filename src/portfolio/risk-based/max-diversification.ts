import { parseOptions } from "../../core/options.js";
import { optimalWeights } from "../../math/optimise/optimal-weights.js";
import type { WeightLimits } from "../../math/optimise/weight-limits.js";
import type { LimitSetting } from "../limits/limit.js";
import {
  RiskBasedModel,
  type RiskBasedOptions,
  riskBasedShape,
  withoutRiskless,
} from "./risk-based-model.js";

/** Maximises the weighted mean of the volatilities ÷ the portfolio's volatility (Choueifaty and Coignard, 2008). */
export class MaxDiversification extends RiskBasedModel {
  constructor(options?: RiskBasedOptions) {
    super("MaxDiversification", parseOptions("MaxDiversification", riskBasedShape, options));
  }

  /** That is the highest Sharpe ratio if each asset's expected return is its volatility. */
  protected solve(setting: LimitSetting, limits: WeightLimits): Float64Array {
    const { covariance } = setting;
    const problem = {
      covariance,
      expectedReturns: covariance.variances.map(Math.sqrt),
      limits: withoutRiskless(setting, limits),
    };
    return (
      optimalWeights({ ...problem, riskTolerance: "max-sharpe" }) ??
      (optimalWeights({ ...problem, riskTolerance: 0 }) as Float64Array)
    );
  }
}
