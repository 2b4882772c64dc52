import { parseOptions } from "../core/options.js";
import type { PortfolioContext, PortfolioModel, Targets, WeightBounds } from "../engine/strategy/stages.js";
import {
  CovarianceEstimator,
  type CovarianceSettings,
  covarianceShape,
} from "../market/covariance-estimator.js";
import { sma } from "../market/indicators.js";
import { capWeights } from "../market/market-weights.js";
import { copyVector } from "../math/linalg/vector.js";
import { type AllocationOptions, Allocator, allocationShape } from "./allocator.js";
import { symbolsToWeigh } from "./limits/halted.js";
import { toTargets } from "./to-targets.js";

/** The default covariance is `"sample"`, or `"ledoit-wolf"` once the symbols exceed half of `windowBars`. */
export interface MarkowitzOptions extends AllocationOptions, CovarianceSettings {}

const shape = { ...allocationShape, ...covarianceShape };

/** Mean-variance optimisation that takes past mean returns as its forecast (Markowitz, 1952). */
export class Markowitz implements PortfolioModel {
  readonly keepsHalted = true;
  readonly warmUpBars: number;
  readonly bounds: WeightBounds;
  readonly #risk: CovarianceEstimator;
  readonly #allocator: Allocator;

  constructor(options?: MarkowitzOptions) {
    const checked = parseOptions("Markowitz", shape, options);
    this.#risk = CovarianceEstimator.preferringSample(checked);
    this.#allocator = new Allocator(checked);
    this.warmUpBars = this.#risk.windowBars + 1;
    this.bounds = this.#allocator.bounds;
  }

  targets(context: PortfolioContext): Targets {
    const { slice, barsPerYear, riskFreeRate } = context;
    if (slice.symbols.length === 0) return new Map();
    const { history } = slice;
    const symbols = symbolsToWeigh(context);
    const covariance = this.#risk.estimate(history, symbols, barsPerYear);
    const excessReturn = (symbol: string): number =>
      barsPerYear * sma(history.returnsView(symbol, this.#risk.windowBars)) - riskFreeRate;
    let market: Float64Array | undefined;
    const { weights } = this.#allocator.allocate(context, {
      symbols,
      expectedReturns: copyVector(symbols.map(excessReturn)),
      covariance,
      marketWeights: () => (market ??= capWeights(history, symbols).weights),
    });
    return toTargets(symbols, weights);
  }
}
