import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import type { PortfolioContext, WeightBounds } from "../engine/strategy/stages.js";
import { RISK_AVERSION } from "../math/black-litterman/prior.js";
import type { Covariance } from "../math/covariance/covariance.js";
import { dot } from "../math/linalg/matrix.js";
import { optimalWeights } from "../math/optimise/optimal-weights.js";
import { distance, nearestWithin, WEIGHT_TOLERANCE } from "../math/optimise/weight-limits.js";
import { diagonalRidge, type WeightProblem } from "../math/optimise/weight-problem.js";
import { type LimitOptions, limitShape, limitsOn } from "./allocation-limits.js";

export interface AllocationOptions extends LimitOptions {
  /** `"utility"` maximises return − `riskAversion` ÷ 2 × variance. Default `"max-sharpe"`. */
  readonly objective?: "max-sharpe" | "utility" | "min-variance";
  /** Default 2.5. */
  readonly riskAversion?: number;
}

export const allocationShape = {
  objective: z.enum(["max-sharpe", "utility", "min-variance"]).default("max-sharpe"),
  riskAversion: z.number().positive("must be above 0").default(RISK_AVERSION),
  ...limitShape,
};

/** The portfolio that there would be with no views, and how far views may lead from it. */
export interface Anchor {
  /** The prior, δΣ × `weights`. */
  readonly expectedReturns: Float64Array;
  readonly weights: Float64Array;
  /** Annual; `Infinity` for no limit. */
  readonly maxTrackingError: number;
}

export interface AllocationProblem {
  readonly symbols: readonly string[];
  /** Annual, in excess of the risk-free rate. */
  readonly expectedReturns: Float64Array;
  /** Annual. */
  readonly covariance: Covariance;
  readonly anchor?: Anchor;
}

/** Turns expected returns and a covariance into weights within the user's limits, at each rebalance. */
export class Allocator {
  readonly bounds: WeightBounds;
  readonly #options: z.output<z.ZodObject<typeof allocationShape>>;
  readonly #withViews = new LastAnswer();
  readonly #withoutViews = new LastAnswer();

  /** Takes its own options from among those of the model that owns it. */
  constructor(options: AllocationOptions = {}) {
    const own = Object.entries(options).filter(([name]) => name in allocationShape);
    this.#options = parseOptions("Allocator", allocationShape, Object.fromEntries(own));
    const { minWeight, maxWeight, maxGross } = this.#options;
    if (minWeight > maxWeight) {
      throw new InputError(`minWeight ${minWeight} is above maxWeight ${maxWeight}. Loosen one of them.`);
    }
    this.bounds = { minWeight, maxWeight, maxGross };
  }

  /** Weights that sum to 1 (less, while too few of the universe are ready for `maxWeight`), in the order of `symbols`. */
  allocate(context: PortfolioContext, allocation: AllocationProblem): Float64Array {
    const { symbols, expectedReturns, covariance, anchor } = allocation;
    if (symbols.length === 0) return new Float64Array(0);
    const { objective, riskAversion, maxWeight, maxTurnover, sectorCaps } = this.#options;
    const isShortHanded =
      symbols.length * maxWeight < 1 - WEIGHT_TOLERANCE && context.memberCount * maxWeight >= 1;
    if (isShortHanded && sectorCaps === undefined && maxTurnover === Infinity) {
      context.note("too few symbols were trading and warmed up to fill the portfolio, so each got maxWeight");
      return new Float64Array(symbols.length).fill(maxWeight);
    }
    const problem: WeightProblem = {
      covariance,
      expectedReturns,
      riskTolerance: objective === "max-sharpe" ? objective : 1 / riskAversion,
      ...limitsOn(context, symbols, this.#options),
    };
    if (objective === "min-variance") return this.#withViews.update(symbols, this.#safest(problem));

    const solve = (last: LastAnswer, returns: Float64Array): Float64Array =>
      last.update(symbols, (guess) => {
        const weights = optimalWeights({ ...problem, expectedReturns: returns }, guess);
        if (weights) return weights;
        if (last === this.#withViews) context.note(NOTHING_BEATS_CASH);
        return this.#safest(problem)(guess);
      });
    if (!anchor) return solve(this.#withViews, expectedReturns);

    const hasViews = distance(expectedReturns, anchor.expectedReturns) > 0;
    const isMarketAllowed = isFreeToHold(problem, anchor.weights);
    if (!hasViews && isMarketAllowed) return anchor.weights.slice();
    const leaning = ridgeReturns(covariance, anchor);
    const lean = (returns: Float64Array): Float64Array => returns.map((value, i) => value + leaning[i]);
    const tilted = solve(this.#withViews, lean(expectedReturns));
    if (!hasViews || anchor.maxTrackingError === Infinity) return tilted;
    const neutral = isMarketAllowed
      ? anchor.weights
      : solve(this.#withoutViews, lean(anchor.expectedReturns));
    return shrinkTowards(neutral, tilted, covariance, anchor.maxTrackingError);
  }

  /** Minimum variance is utility with no expected returns, which leaves any costs their weight. */
  #safest(problem: WeightProblem): (guess?: Float64Array) => Float64Array {
    const expectedReturns = new Float64Array(problem.expectedReturns.length);
    const riskTolerance = 1 / this.#options.riskAversion;
    return (guess) => optimalWeights({ ...problem, expectedReturns, riskTolerance }, guess) as Float64Array;
  }
}

const NOTHING_BEATS_CASH =
  "No portfolio within the limits was expected to beat the risk-free rate, so minimum variance was used.";

/** Remembers an answer by symbol, as the next solve's guess. */
class LastAnswer {
  #weights: Map<string, number> | undefined;

  update(symbols: readonly string[], solve: (guess?: Float64Array) => Float64Array): Float64Array {
    const last = this.#weights;
    const weights = solve(last && new Float64Array(symbols.map((symbol) => last.get(symbol) ?? 0)));
    this.#weights = new Map(symbols.map((symbol, i) => [symbol, weights[i]]));
    return weights;
  }
}

/** Whether the weights keep every limit and cost nothing to reach. */
function isFreeToHold({ limits, trading }: WeightProblem, weights: Float64Array): boolean {
  if (trading && (trading.costRate > 0 || distance(weights, trading.held) > trading.maxTraded)) return false;
  const nearest = nearestWithin(limits, weights);
  return typeof nearest !== "string" && distance(nearest, weights) < WEIGHT_TOLERANCE / 10;
}

/**
 * The prior's premium for the optimiser's ridge, δ × ridge × w. With it the market stays the answer to no
 * views, and assets that Σ cannot tell apart keep their market proportions.
 */
function ridgeReturns(covariance: Covariance, { expectedReturns, weights }: Anchor): Float64Array {
  const variance = dot(weights, covariance.times(weights));
  const riskAversion = variance > 0 ? dot(weights, expectedReturns) / variance : 0;
  return diagonalRidge(covariance).map((ridge, i) => riskAversion * ridge * weights[i]);
}

/** Every limit is convex, so it holds all along the line between two portfolios that keep it. */
function shrinkTowards(
  neutral: Float64Array,
  tilted: Float64Array,
  covariance: Covariance,
  maxTrackingError: number,
): Float64Array {
  const tilt = tilted.map((weight, i) => weight - neutral[i]);
  const share = maxTrackingError / Math.sqrt(dot(tilt, covariance.times(tilt)));
  return share < 1 ? neutral.map((weight, i) => weight + share * tilt[i]) : tilted;
}
