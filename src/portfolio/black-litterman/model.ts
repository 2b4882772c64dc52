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
import { impliedReturns } from "../../math/black-litterman/prior.js";
import type { Covariance } from "../../math/covariance/covariance.js";
import { FullCovariance } from "../../math/covariance/full-covariance.js";
import { addMultiple } from "../../math/linalg/matrix.js";
import { addScaled, addVectors, newVector, scaleVector } from "../../math/linalg/vector.js";
import { clamp } from "../../math/statistics.js";
import { type Allocation, Allocator } from "../allocator.js";
import { haltedWeights, symbolsToWeigh } from "../limits/halted.js";
import { rangeEnds } from "../limits/options.js";
import { realign } from "../realign.js";
import { RiskViews } from "../risk-views/risk-views.js";
import { toTargets } from "../to-targets.js";
import { withinUniverse } from "../within-universe.js";
import { explainRebalance } from "./explain-rebalance.js";
import { ExposureSizer, withoutMarket } from "./exposure.js";
import { type BlackLittermanOptions, blackLittermanShape } from "./options.js";
import { splitTilt } from "./split-tilt.js";
import { applyStatedViews, type Posterior } from "./stated-views.js";
import { TiltHistory } from "./tilt-history.js";
import { AlphaWeigher } from "./weigh-alphas.js";

/** What the optimiser is told of a rebalance. */
interface Outlook {
  /** How much of the market portfolio to start from. */
  readonly size: number;
  /** The returns at which the whole of the market portfolio is optimal. */
  readonly implied: Float64Array;
  /** What the views add to those. */
  readonly shift: Float64Array;
  readonly risk: Covariance;
  readonly isCalibrated: boolean;
}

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
  readonly #riskViews = new RiskViews();
  /** Only where `netExposure` is a range. */
  readonly #sizer: ExposureSizer | undefined;
  readonly #tilts = new TiltHistory();
  #equilibrium: Equilibrium | undefined;
  #lastShifts: { readonly symbols: readonly string[]; readonly shifts: readonly Float64Array[] } | undefined;

  constructor(options?: BlackLittermanOptions) {
    this.#options = parseOptions("BlackLitterman", blackLittermanShape, options);
    this.#weigher = new AlphaWeigher(this.#options);
    this.#allocator = new Allocator(this.#options);
    const { netExposure = 1, riskAversion, noTradeBand, objective } = this.#options;
    const range = rangeEnds(netExposure);
    const isSized = range[0] < range[1] && objective !== "min-variance";
    this.#sizer = isSized ? new ExposureSizer(range, riskAversion, noTradeBand !== false) : undefined;
    this.prior = new MarketPrior({ ...this.#options, isLongRun: isSized });
    this.warmUpBars = this.prior.warmUpBars;
    this.recordBars = this.#options.calibrate ? this.#options.recordBars : 0;
    this.bounds = this.#allocator.bounds;
  }

  /** Insights issued between rebalances are measured from the latest rebalance's prior. */
  observe(observation: Observation): void {
    const { slice, insights, isRebalance, barsPerYear } = observation;
    this.#weigher.advance(slice.history);
    if (this.#options.calibrate) this.#riskViews.advance(observation);
    if (slice.symbols.length === 0) return;
    if (isRebalance) this.#equilibrium = undefined;
    const forecastsMarket = isRebalance && this.#sizer !== undefined;
    if (insights.length === 0 && !forecastsMarket) return;
    this.#equilibrium ??= this.prior.equilibrium(slice.history, slice.symbols, barsPerYear);
    this.#weigher.record(insights, this.#equilibrium, observation);
    this.#riskViews.recordInsights(insights, this.#equilibrium, observation);
    if (forecastsMarket) this.#riskViews.recordMarket(this.#equilibrium, observation);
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
    const { symbols, market, covariance } = equilibrium;
    for (const [text, named] of market.notes) note(text, named);

    const alphas = this.#weigher.weigh(insights, equilibrium, context);
    const update = applyStatedViews(covariance, alphas);
    const shifts = this.#damp(update.shifts, symbols);
    const marketRisk = this.#sizer && this.#riskViews.forecastMarket(equilibrium, context);
    const calls = alphas.map(({ figures }, a) => ({ name: figures.name, shift: shifts[a] }));
    const sizing = marketRisk && this.#sizer?.choose(context, equilibrium, marketRisk, calls);
    // Where the size is chosen, a view on the whole market has already moved it, so the tilt leaves that view out.
    const tiltShifts = sizing ? shifts.map((shift) => withoutMarket(shift, equilibrium)) : shifts;
    const blended = this.#riskViews.blendCovariance(equilibrium, context);
    const risk = this.#covarianceForWeights(blended.covariance, update);
    const allocation = this.#allocate(context, equilibrium, {
      // A net exposure other than 1 starts from that much of the market. A dollar-neutral portfolio starts from cash.
      size: sizing?.exposure.size ?? clamp(1, ...rangeEnds(this.#options.netExposure ?? 1)),
      implied: impliedReturns(blended.covariance, market.weights, this.#options.riskAversion),
      shift: tiltShifts.reduce(addVectors, newVector(symbols.length)),
      risk,
      isCalibrated: alphas.some(({ figures }) => figures.calibrated),
    });

    const tilts = splitTilt(risk, tiltShifts, allocation);
    const parts = alphas.map(({ figures }, a) => {
      const exposure = sizing?.parts[a] ?? 0;
      return {
        ...figures,
        shift: shifts[a].slice(),
        tilt: addScaled(tilts[a], exposure, market.weights).slice(),
        riskConfidence:
          (marketRisk ? marketRisk.alphas.get(figures.name)?.say : blended.says.get(figures.name)) ?? 0,
        exposure,
      };
    });
    context.explain(explainRebalance(equilibrium, allocation, parts, sizing?.exposure));
    return toTargets(symbols, allocation.weights);
  }

  #allocate(
    context: PortfolioContext,
    { symbols, market, covariance }: Equilibrium,
    outlook: Outlook,
  ): Allocation {
    const { size, implied, shift, risk, isCalibrated } = outlook;
    const { tilt, life, riskBias } = this.#tilts.advance(context, symbols, covariance, shift);
    const allocation = this.#allocator.allocate(context, {
      symbols,
      expectedReturns: addScaled(shift, size, implied),
      covariance: risk,
      marketWeights: () => market.weights,
      usualObjective: isCalibrated ? "utility" : "max-sharpe",
      anchor: {
        expectedReturns: scaleVector(implied, size),
        weights: scaleVector(market.weights, size),
        maxTrackingError: this.#options.maxTrackingError / riskBias,
        tilt,
        tiltLife: life,
      },
    });
    this.#tilts.add(context, symbols, risk, allocation);
    return allocation;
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
