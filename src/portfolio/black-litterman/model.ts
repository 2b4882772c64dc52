import type * as z from "zod";
import { parseOptions } from "../../core/options.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import type {
  Observation,
  PortfolioContext,
  PortfolioModel,
  PortfolioSetting,
  Targets,
  WeightBounds,
} from "../../engine/strategy/stages.js";
import { type Equilibrium, MarketPrior } from "../../market/equilibrium.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import { FullCovariance } from "../../math/covariance/full-covariance.js";
import { addMultiple } from "../../math/linalg/matrix.js";
import { Allocator } from "../allocator.js";
import { withinUniverse } from "../within-universe.js";
import { AlphaViews } from "./alpha-views.js";
import { type BlackLittermanOptions, blackLittermanShape } from "./options.js";
import { computePosterior, type Posterior } from "./posterior.js";

/**
 * Starts from the returns that market caps imply, moves them towards each alpha's views as far as that
 * alpha's record warrants, and optimises. With no views it holds the market portfolio.
 */
export class BlackLitterman implements PortfolioModel {
  readonly keepsHalted = true;
  readonly warmUpBars: number;
  readonly recordBars: number;
  readonly bounds: WeightBounds;
  /** @internal */
  readonly prior: MarketPrior;
  readonly #options: z.output<z.ZodObject<typeof blackLittermanShape>>;
  readonly #allocator: Allocator;
  readonly #alphas = new Map<string, AlphaViews>();
  #equilibrium: Equilibrium | undefined;

  constructor(options?: BlackLittermanOptions) {
    this.#options = parseOptions("BlackLitterman", blackLittermanShape, options);
    this.#allocator = new Allocator(this.#options);
    this.prior = new MarketPrior(this.#options);
    this.warmUpBars = this.#options.windowBars + 1;
    this.recordBars = this.#options.calibrate ? this.#options.recordBars : 0;
    this.bounds = this.#allocator.bounds;
  }

  /** Insights issued between rebalances are measured from the latest rebalance's prior. */
  observe(observation: Observation): void {
    const { slice, insights, isRebalance } = observation;
    for (const { record } of this.#alphas.values()) record.advance(slice.history);
    if (slice.symbols.length === 0) return;
    if (isRebalance) this.#equilibrium = undefined;
    for (const [alpha, own] of this.#groupByAlpha(insights)) {
      if (own.length === 0) continue;
      this.#equilibrium ??= this.#equilibriumToday(observation);
      alpha.recordInsights(own, this.#equilibrium, observation);
    }
  }

  targets(context: PortfolioContext): Targets {
    const { date, symbols } = context.slice;
    const insights = withinUniverse(context.insights, symbols, context.note);
    if (symbols.length === 0) return new Map();
    const equilibrium = this.#equilibriumToday(context);
    const { prior, market, covariance } = equilibrium;
    for (const [text, named] of market.notes) context.note(text, named);

    const groups = [...this.#groupByAlpha(insights)];
    const weighed = groups.map(([alpha, own]) => alpha.weighInsights(own, equilibrium, context));
    const update = computePosterior(
      covariance,
      weighed.map(({ views }) => views),
    );
    const alphas = groups.map(([alpha], i) => alpha.attribute(weighed[i], update.shifts[i], symbols));
    const posterior = prior.map((value, i) => alphas.reduce((total, { shift }) => total + shift[i], value));
    const weights = this.#allocator.allocate(context, {
      symbols,
      expectedReturns: posterior,
      covariance: this.#covarianceForWeights(covariance, update),
      anchor: {
        expectedReturns: prior,
        weights: market.weights,
        maxTrackingError: this.#options.maxTrackingError,
      },
    });
    context.explain({ date, symbols, marketWeights: market.weights, prior, posterior, weights, alphas });
    const targets = new Map<string, number>();
    for (let i = 0; i < symbols.length; i++) if (weights[i] !== 0) targets.set(symbols[i], weights[i]);
    return targets;
  }

  #equilibriumToday({ slice, barsPerYear }: PortfolioSetting): Equilibrium {
    this.#equilibrium = this.prior.equilibrium(slice.history, slice.symbols, barsPerYear);
    return this.#equilibrium;
  }

  #covarianceForWeights(covariance: Covariance, update: Posterior): Covariance {
    if (this.#options.weightsFrom === "prior") return covariance;
    return new FullCovariance(addMultiple(covariance.toMatrix(), this.#options.tau, update.uncertainty()));
  }

  /** Every alpha that has given insights so far, with its share of the insights. */
  #groupByAlpha(insights: readonly IssuedInsight[]): Map<AlphaViews, IssuedInsight[]> {
    const shares = new Map<AlphaViews, IssuedInsight[]>(
      [...this.#alphas.values()].map((alpha) => [alpha, []]),
    );
    for (const insight of insights) {
      let alpha = this.#alphas.get(insight.alpha);
      if (!alpha) {
        alpha = new AlphaViews(insight.alpha, this.#options.calibrate && insight.calibrate, this.#options);
        this.#alphas.set(insight.alpha, alpha);
        shares.set(alpha, []);
      }
      shares.get(alpha)?.push(insight);
    }
    return shares;
  }
}
