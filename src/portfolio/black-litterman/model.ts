import type * as z from "zod";
import { parseOptions } from "../../core/options.js";
import type {
  Observation,
  PortfolioContext,
  PortfolioModel,
  Targets,
  WeightBounds,
} from "../../engine/strategy/stages.js";
import { type Equilibrium, MarketPrior } from "../../market/equilibrium.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import { FullCovariance } from "../../math/covariance/full-covariance.js";
import { addMultiple } from "../../math/linalg/matrix.js";
import { addVectors, newVector } from "../../math/linalg/vector.js";
import { clamp } from "../../math/statistics.js";
import { Allocator, toTargets } from "../allocator.js";
import { haltedWeights, symbolsToWeigh } from "../limits/halted.js";
import { rangeEnds } from "../limits/options.js";
import { realign } from "../realign.js";
import { withinUniverse } from "../within-universe.js";
import { type BlackLittermanOptions, blackLittermanShape } from "./options.js";
import { splitTilt } from "./split-tilt.js";
import { applyStatedViews, type Posterior } from "./stated-views.js";
import { TiltHistory } from "./tilt-history.js";
import { AlphaWeigher } from "./weigh-alphas.js";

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
  readonly #weigher: AlphaWeigher;
  readonly #allocator: Allocator;
  readonly #tilts = new TiltHistory();
  #equilibrium: Equilibrium | undefined;
  #lastShifts: { readonly symbols: readonly string[]; readonly shifts: readonly Float64Array[] } | undefined;

  constructor(options?: BlackLittermanOptions) {
    this.#options = parseOptions("BlackLitterman", blackLittermanShape, options);
    this.#weigher = new AlphaWeigher(this.#options);
    this.#allocator = new Allocator(this.#options);
    this.prior = new MarketPrior(this.#options);
    this.warmUpBars = this.prior.warmUpBars;
    this.recordBars = this.#options.calibrate ? this.#options.recordBars : 0;
    this.bounds = this.#allocator.bounds;
  }

  /** Insights issued between rebalances are measured from the latest rebalance's prior. */
  observe(observation: Observation): void {
    const { slice, insights, isRebalance, barsPerYear } = observation;
    this.#weigher.advance(slice.history);
    if (slice.symbols.length === 0) return;
    if (isRebalance) this.#equilibrium = undefined;
    if (insights.length === 0) return;
    this.#equilibrium ??= this.prior.equilibrium(slice.history, slice.symbols, barsPerYear);
    this.#weigher.record(insights, this.#equilibrium, observation);
  }

  targets(context: PortfolioContext): Targets {
    const { slice, barsPerYear, note } = context;
    const insights = withinUniverse(context.insights, slice.symbols, note);
    if (slice.symbols.length === 0) return new Map();
    const equilibrium = this.prior.equilibrium(
      slice.history,
      symbolsToWeigh(context),
      barsPerYear,
      haltedWeights(context),
    );
    this.#equilibrium = equilibrium;
    const { symbols, prior, market, covariance } = equilibrium;
    for (const [text, named] of market.notes) note(text, named);

    const alphas = this.#weigher.weigh(insights, equilibrium, context);
    const update = applyStatedViews(covariance, alphas);
    const shifts = this.#damp(update.shifts, symbols);
    const shift = shifts.reduce(addVectors, newVector(symbols.length));

    // A net exposure other than 1 starts from that much of the market. A dollar-neutral book starts from cash.
    const size = clamp(1, ...rangeEnds(this.#options.netExposure ?? 1));
    const { tilt, life, riskBias } = this.#tilts.advance(context, symbols, covariance, shift);
    const risk = this.#covarianceForWeights(covariance, update);
    const allocation = this.#allocator.allocate(context, {
      symbols,
      expectedReturns: prior.map((premium, i) => size * premium + shift[i]),
      covariance: risk,
      marketWeights: () => market.weights,
      usualObjective: alphas.some(({ figures }) => figures.calibrated) ? "utility" : "max-sharpe",
      anchor: {
        expectedReturns: prior.map((premium) => size * premium),
        weights: market.weights.map((weight) => size * weight),
        maxTrackingError: this.#options.maxTrackingError / riskBias,
        tilt,
        tiltLife: life,
      },
    });
    this.#tilts.add(context, symbols, risk, allocation);

    const { weights, neutral, bindingLimits } = allocation;
    const parts = splitTilt(risk, shifts, allocation);
    context.explain({
      date: slice.date,
      symbols,
      marketWeights: market.weights,
      prior,
      posterior: prior.map((premium, i) => premium + shift[i]),
      noViewWeights: neutral,
      limitsTilt: weights.map((weight, i) =>
        parts.reduce((left, part) => left - part[i], weight - market.weights[i]),
      ),
      weights,
      bindingLimits,
      alphas: alphas.map(({ figures }, a) => ({ ...figures, shift: shifts[a].slice(), tilt: parts[a] })),
    });
    return toTargets(symbols, weights);
  }

  /** Each alpha's shift, drawn towards the one that it had at the previous rebalance. */
  #damp(shifts: readonly Float64Array[], symbols: readonly string[]): readonly Float64Array[] {
    const { viewDamping } = this.#options;
    if (viewDamping === 0) return shifts;
    const last = this.#lastShifts;
    const damped = shifts.map((shift, a) => {
      const before = last?.shifts[a] && realign(last.shifts[a], last.symbols, symbols);
      return shift.map((value, i) => value + viewDamping * ((before?.[i] ?? 0) - value));
    });
    this.#lastShifts = { symbols, shifts: damped };
    return damped;
  }

  #covarianceForWeights(covariance: Covariance, update: Posterior): Covariance {
    if (this.#options.weightsFrom === "prior") return covariance;
    return new FullCovariance(addMultiple(covariance.toMatrix(), this.#options.tau, update.uncertainty()));
  }
}
