import { InputError } from "../../core/errors.js";
import type {
  PortfolioContext,
  PortfolioModel,
  Targets,
  WeightBounds,
} from "../../engine/strategy/stages.js";
import {
  CovarianceEstimator,
  type CovarianceSettings,
  covarianceShape,
} from "../../market/covariance-estimator.js";
import { capWeights } from "../../market/market-weights.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import { nearestWithin } from "../../math/optimise/nearest.js";
import type { WeightLimits } from "../../math/optimise/weight-limits.js";
import { symbolsToWeigh } from "../limits/halted.js";
import type { LimitSetting } from "../limits/limit.js";
import { LimitSet } from "../limits/limit-set.js";
import { type LimitOptions, limitShape } from "../limits/options.js";
import { toTargets } from "../to-targets.js";

/** The default covariance is `"sample"`, or `"ledoit-wolf"` once the symbols exceed half of `windowBars`. */
export interface RiskBasedOptions extends LimitOptions, CovarianceSettings {}

export const riskBasedShape = { ...limitShape, ...covarianceShape };

/** A portfolio model that forecasts no returns, and chooses its weights from risk alone. */
export abstract class RiskBasedModel implements PortfolioModel {
  readonly keepsHalted = true;
  readonly warmUpBars: number;
  readonly bounds: WeightBounds;
  readonly #risk: CovarianceEstimator;
  readonly #limits: LimitSet;

  protected constructor(name: string, options: RiskBasedOptions) {
    const { minWeight, maxWeight, maxGross, netExposure = 1 } = options;
    if (!(typeof netExposure === "number" && netExposure > 0)) {
      throw new InputError(
        `${name} cannot take this netExposure. It forecasts no returns, so give it one number above 0.`,
      );
    }
    this.#risk = CovarianceEstimator.preferringSample(options);
    this.#limits = new LimitSet(options);
    this.warmUpBars = this.#risk.windowBars + 1;
    this.bounds = { minWeight, maxWeight, maxGross, netExposure };
  }

  targets(context: PortfolioContext): Targets {
    const { slice, barsPerYear } = context;
    if (slice.symbols.length === 0) return new Map();
    const symbols = symbolsToWeigh(context);
    const risk = this.#risk;
    let covariance: Covariance | undefined;
    let market: Float64Array | undefined;
    const setting: LimitSetting = {
      context,
      symbols,
      get covariance(): Covariance {
        covariance ??= risk.estimate(slice.history, symbols, barsPerYear);
        return covariance;
      },
      marketWeights: () => (market ??= capWeights(slice.history, symbols).weights),
    };
    const { all } = this.#limits.apply(setting);
    return toTargets(
      symbols,
      this.#limits.solve(all, context, (limits) => this.solve(setting, limits)),
    );
  }

  /** The first of the limits' sums is the net exposure. */
  protected abstract solve(setting: LimitSetting, limits: WeightLimits): Float64Array;
}

export function refuseShorts(name: string, { minWeight = 0 }: LimitOptions): void {
  if (Math.min(...(typeof minWeight === "number" ? [minWeight] : Object.values(minWeight))) < 0)
    throw new InputError(`${name} cannot take a minWeight below 0, since it holds no short positions.`);
}

/** A price that has stood still would take the whole portfolio from a model that seeks the least risk. */
export function withoutRiskless(
  { covariance, symbols, context }: LimitSetting,
  limits: WeightLimits,
): WeightLimits {
  const { variances } = covariance;
  const isStill = (i: number): boolean => !(variances[i] > 0) && limits.low[i] <= 0;
  const still = symbols.filter((_, i) => isStill(i));
  if (still.length === 0 || still.length === symbols.length) return limits;
  const narrowed = { ...limits, high: limits.high.map((high, i) => (isStill(i) ? 0 : high)) };
  if (!nearestWithin(narrowed, variances)) return limits;
  context.note("A symbol whose price had not moved was left out, since it has no risk to weigh.", still);
  return narrowed;
}
