import type * as z from "zod";
import type { IssuedInsight } from "../../engine/insight.js";
import type {
  Observation,
  PortfolioContext,
  PortfolioModel,
  PortfolioSetting,
  Targets,
  WeightBounds,
} from "../../engine/stages.js";
import type { Covariance } from "../../math/covariance.js";
import { FullCovariance } from "../../math/full-covariance.js";
import { addMultiple } from "../../math/matrix.js";
import { parseOptions } from "../../math/options.js";
import { Allocator } from "../allocator.js";
import { withinUniverse } from "../within-universe.js";
import { type Equilibrium, equilibriumOf } from "./equilibrium.js";
import { type BlackLittermanOptions, blackLittermanShape } from "./options.js";
import { type Posterior, posteriorOf } from "./posterior.js";
import { Voice } from "./voice.js";

/**
 * Starts from the returns that market caps imply, moves them towards each alpha's views as far as that
 * alpha's record warrants, and optimises. With no views it holds the market portfolio.
 */
export class BlackLitterman implements PortfolioModel {
  readonly keepsHalted = true;
  readonly warmUpBars: number;
  readonly recordBars: number;
  readonly bounds: WeightBounds;
  readonly #options: z.output<z.ZodObject<typeof blackLittermanShape>>;
  readonly #allocator: Allocator;
  readonly #voices = new Map<string, Voice>();
  #equilibrium: Equilibrium | undefined;

  constructor(options?: BlackLittermanOptions) {
    this.#options = parseOptions("BlackLitterman", blackLittermanShape, options);
    this.#allocator = new Allocator(this.#options);
    this.warmUpBars = this.#options.windowBars + 1;
    this.recordBars = this.#options.calibrate ? this.#options.recordBars : 0;
    this.bounds = this.#allocator.bounds;
  }

  /** Insights issued between rebalances are measured from the latest rebalance's prior. */
  observe(observation: Observation): void {
    const { slice, insights, isRebalance } = observation;
    for (const { record } of this.#voices.values()) record.advance(slice.history);
    if (slice.symbols.length === 0) return;
    if (isRebalance) this.#equilibrium = undefined;
    for (const [voice, own] of this.#byVoice(insights)) {
      if (own.length === 0) continue;
      this.#equilibrium ??= equilibriumOf(observation, this.#options);
      voice.hear(own, this.#equilibrium, observation);
    }
  }

  targets(context: PortfolioContext): Targets {
    const { date, symbols } = context.slice;
    const insights = withinUniverse(context.insights, symbols, context.note);
    if (symbols.length === 0) return new Map();
    const equilibrium = this.#equilibriumToday(context);
    const { prior, market, covariance } = equilibrium;
    for (const text of market.notes) context.note(text);

    const voices = [...this.#byVoice(insights)];
    const statements = voices.map(([voice, own]) => voice.speak(own, equilibrium, context));
    const update = posteriorOf(
      covariance,
      statements.map(({ views }) => views),
    );
    const alphas = voices.map(([voice], i) => voice.attribute(statements[i], update.shifts[i], symbols));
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

  #equilibriumToday(setting: PortfolioSetting): Equilibrium {
    if (this.#equilibrium?.date !== setting.slice.date)
      this.#equilibrium = equilibriumOf(setting, this.#options);
    return this.#equilibrium;
  }

  #covarianceForWeights(covariance: Covariance, update: Posterior): Covariance {
    if (this.#options.weightsFrom === "prior") return covariance;
    return new FullCovariance(addMultiple(covariance.toMatrix(), this.#options.tau, update.uncertainty()));
  }

  /** Every alpha heard so far, with its share of the insights. */
  #byVoice(insights: readonly IssuedInsight[]): Map<Voice, IssuedInsight[]> {
    const shares = new Map<Voice, IssuedInsight[]>([...this.#voices.values()].map((voice) => [voice, []]));
    for (const insight of insights) {
      let voice = this.#voices.get(insight.alpha);
      if (!voice) {
        voice = new Voice(insight.alpha, this.#options.calibrate && insight.calibrate, this.#options);
        this.#voices.set(insight.alpha, voice);
        shares.set(voice, []);
      }
      shares.get(voice)?.push(insight);
    }
    return shares;
  }
}
