import * as z from "zod";
import { count, parseOptions } from "../core/options.js";
import type { PortfolioContext, PortfolioModel, Targets, WeightBounds } from "../engine/strategy/stages.js";
import {
  type CovarianceMethod,
  covarianceMethod,
  estimateCovariance,
} from "../math/covariance/estimate-covariance.js";
import { mean } from "../math/statistics.js";
import { type AllocationOptions, Allocator, allocationShape } from "./allocator.js";

export interface MarkowitzOptions extends AllocationOptions {
  /** How many returns the means and the covariance come from. Default 252. */
  readonly windowBars?: number;
  /** Default: `"sample"`, or `"ledoit-wolf"` once the symbols exceed half of `windowBars`. */
  readonly covariance?: CovarianceMethod;
  /** For `"exponential"`: the age at which a return counts half. Default 63. */
  readonly halfLifeBars?: number;
}

const shape = {
  ...allocationShape,
  windowBars: count(2).default(252),
  covariance: covarianceMethod.optional(),
  halfLifeBars: z.number().min(1).optional(),
};

/** Mean-variance optimisation that takes past mean returns as its forecast (Markowitz, 1952). */
export class Markowitz implements PortfolioModel {
  readonly keepsHalted = true;
  readonly warmUpBars: number;
  readonly bounds: WeightBounds;
  readonly #options: z.output<z.ZodObject<typeof shape>>;
  readonly #allocator: Allocator;

  constructor(options?: MarkowitzOptions) {
    this.#options = parseOptions("Markowitz", shape, options);
    this.#allocator = new Allocator(this.#options);
    this.warmUpBars = this.#options.windowBars + 1;
    this.bounds = this.#allocator.bounds;
  }

  targets(context: PortfolioContext): Targets {
    const { slice, barsPerYear, riskFreeRate } = context;
    const { symbols, history } = slice;
    const { windowBars, covariance, halfLifeBars } = this.#options;
    const returns = history.alignedReturns(symbols, windowBars);
    const method = covariance ?? (symbols.length > windowBars / 2 ? "ledoit-wolf" : "sample");
    const weights = this.#allocator.allocate(context, {
      symbols,
      expectedReturns: Float64Array.from(returns, (window) => barsPerYear * mean(window) - riskFreeRate),
      covariance: estimateCovariance(returns, { method, halfLifeBars, scale: barsPerYear }),
    });
    const targets = new Map<string, number>();
    for (let i = 0; i < symbols.length; i++) if (weights[i] !== 0) targets.set(symbols[i], weights[i]);
    return targets;
  }
}
