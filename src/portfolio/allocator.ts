import * as z from "zod";
import { InputError } from "../core/errors.js";
import { positive } from "../core/options.js";
import type { PortfolioContext, WeightBounds } from "../engine/strategy/stages.js";
import { RISK_AVERSION } from "../math/black-litterman/prior.js";
import type { Covariance } from "../math/covariance/covariance.js";
import { dot } from "../math/linalg/matrix.js";
import { addVectors, multiplyEntries, scaleVector } from "../math/linalg/vector.js";
import { optimalWeights, type TrackingLimit, trackingError } from "../math/optimise/optimal-weights.js";
import { distance, violation, WEIGHT_TOLERANCE, type WeightLimits } from "../math/optimise/weight-limits.js";
import { diagonalRidge, type TradingCost, type WeightProblem } from "../math/optimise/weight-problem.js";
import { annualCostRate } from "./annual-cost-rate.js";
import { nameBinding } from "./limits/feasibility.js";
import type { LimitSetting } from "./limits/limit.js";
import { LimitSet } from "./limits/limit-set.js";
import { type LimitOptions, limitShape, rangeEnds } from "./limits/options.js";
import { heldWeights } from "./limits/turnover.js";
import { realign } from "./realign.js";

export type Objective = "max-sharpe" | "utility" | "min-variance";

export interface AllocationOptions extends LimitOptions {
  /** `"utility"` maximises return − `riskAversion` ÷ 2 × variance. The default depends on the model. */
  readonly objective?: Objective;
  /** Default 2.5. */
  readonly riskAversion?: number;
  /** `true` charges every trade against the expected return, and `false` ignores costs. The default depends on the model. */
  readonly noTradeBand?: boolean;
}

export const allocationShape = {
  objective: z.enum(["max-sharpe", "utility", "min-variance"]).optional(),
  riskAversion: positive.default(RISK_AVERSION),
  ...limitShape,
  noTradeBand: z.boolean().optional(),
};

/** The portfolio that there would be with no views and no limits, and how views may lead from it. */
interface Anchor {
  /** The returns at which `weights` are optimal. */
  readonly expectedReturns: Float64Array;
  readonly weights: Float64Array;
  /** Annual; `Infinity` for no limit. */
  readonly maxTrackingError: number;
  /** What is left of the previous rebalance's tilt. A change from it is charged the cost of trading. */
  readonly tilt?: Float64Array;
  /** The number of rebalances over which that cost is spread. */
  readonly tiltLife?: number;
}

interface AllocationProblem extends Omit<LimitSetting, "context"> {
  /** Annual, like the covariance, and in excess of the risk-free rate. */
  readonly expectedReturns: Float64Array;
  /** What to optimise unless the user has chosen. */
  readonly usualObjective?: Objective;
  readonly anchor?: Anchor;
}

export interface Allocation {
  readonly weights: Float64Array;
  /** The same without the views. */
  readonly neutral: Float64Array;
  readonly objective: Objective;
  readonly bindingLimits: readonly string[];
}

const NOTHING_BEATS_CASH =
  "No portfolio within the limits was expected to beat the risk-free rate, so minimum variance was used.";

/** Turns any expected returns and covariance into weights within the user's limits, at each rebalance. */
export class Allocator {
  readonly bounds: WeightBounds;
  readonly #options: AllocationOptions;
  readonly #limits: LimitSet;
  /** The Sharpe ratio does not depend on a portfolio's size, so it can only be maximised where that is fixed. */
  readonly #isSizeFixed: boolean;
  readonly #withViews = new LastAnswer();
  readonly #withoutViews = new LastAnswer();

  constructor(options: AllocationOptions) {
    const { minWeight, maxWeight, maxGross, netExposure, objective } = options;
    const [leastNet, mostNet] = rangeEnds(netExposure ?? 1);
    this.#options = options;
    this.#limits = new LimitSet(options);
    this.#isSizeFixed = leastNet === mostNet && leastNet > 0;
    this.bounds = { minWeight, maxWeight, maxGross, netExposure };
    if (objective === "max-sharpe" && !this.#isSizeFixed) {
      throw new InputError('The objective "max-sharpe" needs one netExposure above 0. Use "utility" here.');
    }
  }

  allocate(context: PortfolioContext, given: AllocationProblem): Allocation {
    const { symbols, covariance, anchor, usualObjective = "max-sharpe" } = given;
    const { objective = this.#isSizeFixed ? usualObjective : "utility", noTradeBand } = this.#options;
    const { constraints, all, standing } = this.#limits.apply({ ...given, context });
    const held = noTradeBand ? heldWeights(context, symbols) : undefined;
    const rate = annualCostRate(context);
    const band = held && { centre: held, rate };
    const solve = (
      last: LastAnswer,
      problem: Omit<WeightProblem, "riskTolerance">,
      tracking?: TrackingLimit,
    ): Float64Array => {
      const note = last === this.#withViews ? context.note : undefined;
      const find = (limits: WeightLimits): Float64Array =>
        last.update(symbols, (guess) =>
          this.#optimise({ ...problem, limits }, objective, guess, tracking, note),
        );
      return note ? this.#limits.solve(problem.limits, context, find) : find(problem.limits);
    };
    if (!anchor || objective === "min-variance") {
      const weights = solve(this.#withViews, { ...given, limits: all, cost: band });
      return { weights, neutral: weights, objective, bindingLimits: nameBinding(constraints, weights) };
    }

    const premium = ridgePremium(covariance, anchor);
    const neutral =
      violation(standing, anchor.weights) < WEIGHT_TOLERANCE
        ? anchor.weights.slice()
        : solve(this.#withoutViews, {
            covariance,
            expectedReturns: addVectors(anchor.expectedReturns, premium),
            limits: standing,
          });
    const mayTilt =
      this.#limits.limitsHoldings || distance(given.expectedReturns, anchor.expectedReturns) > 0;
    if (!mayTilt && !band && violation(all, neutral) < WEIGHT_TOLERANCE) {
      return { weights: neutral, neutral, objective, bindingLimits: nameBinding(constraints, neutral) };
    }

    const cost = noTradeBand === undefined && mayTilt ? tiltCost(neutral, anchor, rate) : band;
    const limit = anchor.maxTrackingError;
    const tracking = limit < Infinity ? { centre: neutral, limit } : undefined;
    const expectedReturns = addVectors(given.expectedReturns, premium);
    const weights = solve(this.#withViews, { covariance, expectedReturns, limits: all, cost }, tracking);
    const bindingLimits = nameBinding(constraints, weights);
    const used = tracking ? trackingError(covariance, weights, neutral) / limit : 0;
    if (used > 1 - 1e-6) bindingLimits.unshift("maxTrackingError");
    if (used > 1 + 1e-6)
      context.note("The limits on turnover or on holdings left no way to keep within maxTrackingError.");
    return { weights, neutral, objective, bindingLimits };
  }

  /** Minimum variance is utility with no expected returns, which leaves any costs their weight. */
  #optimise(
    problem: Omit<WeightProblem, "riskTolerance">,
    objective: Objective,
    guess: Float64Array | undefined,
    tracking: TrackingLimit | undefined,
    note: PortfolioContext["note"] | undefined,
  ): Float64Array {
    const riskTolerance = 1 / (this.#options.riskAversion ?? RISK_AVERSION);
    if (objective !== "min-variance") {
      const best = optimalWeights(
        { ...problem, riskTolerance: objective === "utility" ? riskTolerance : objective },
        guess,
        tracking,
      );
      if (best) return best;
      note?.(NOTHING_BEATS_CASH);
    }
    const expectedReturns = new Float64Array(problem.covariance.size);
    return optimalWeights({ ...problem, expectedReturns, riskTolerance }, guess, tracking) as Float64Array;
  }
}

function tiltCost(
  neutral: Float64Array,
  { tilt, tiltLife = 1 }: Anchor,
  rate: number,
): TradingCost | undefined {
  return tilt && rate > 0 ? { centre: addVectors(neutral, tilt), rate: rate / tiltLife } : undefined;
}

/** Remembers an answer by symbol, as the next solve's guess. */
class LastAnswer {
  #symbols: readonly string[] = [];
  #weights: Float64Array | undefined;

  update(symbols: readonly string[], solve: (guess?: Float64Array) => Float64Array): Float64Array {
    this.#weights = solve(this.#weights && realign(this.#weights, this.#symbols, symbols));
    this.#symbols = symbols;
    return this.#weights;
  }
}

/**
 * The prior's premium for the optimiser's ridge, δ × ridge × w. With it the market stays the answer to no
 * views, and assets that Σ cannot tell apart keep their market proportions.
 */
function ridgePremium(covariance: Covariance, { expectedReturns, weights }: Anchor): Float64Array {
  const variance = dot(weights, covariance.times(weights));
  const riskAversion = variance > 0 ? dot(weights, expectedReturns) / variance : 0;
  return multiplyEntries(scaleVector(diagonalRidge(covariance), riskAversion), weights);
}
