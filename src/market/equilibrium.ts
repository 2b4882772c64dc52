import { InputError } from "../core/errors.js";
import { isSameList } from "../core/lists.js";
import { impliedReturns, RISK_AVERSION } from "../math/black-litterman/prior.js";
import type { Covariance } from "../math/covariance/covariance.js";
import { dot } from "../math/linalg/matrix.js";
import { scaleVector, toShares } from "../math/linalg/vector.js";
import { sum } from "../math/statistics.js";
import { CovarianceEstimator, type CovarianceSettings } from "./covariance-estimator.js";
import type { History } from "./history.js";
import { MarketReturns } from "./market-returns.js";
import { capWeights, type MarketWeights } from "./market-weights.js";

interface PriorSettings extends CovarianceSettings {
  readonly riskAversion: number;
  readonly marketWeights?: Readonly<Record<string, number>>;
  /** Scales the prior to the market's risk over the whole of the data so far, so that a turbulent spell does not raise it. */
  readonly isLongRun?: boolean;
}

/** The market on one day, before any view. Returns are annual and in excess of the risk-free rate. */
export interface Equilibrium {
  readonly date: string;
  readonly symbols: readonly string[];
  readonly positions: ReadonlyMap<string, number>;
  /** Σ. */
  readonly covariance: Covariance;
  readonly market: MarketWeights;
  /** π = δΣw: the returns at which the market portfolio is optimal. */
  readonly prior: Float64Array;
}

/** Works out the market's equilibrium. A portfolio model and its alphas share one, so that they agree on it. */
export class MarketPrior {
  readonly settings: PriorSettings;
  readonly warmUpBars: number;
  readonly #risk: CovarianceEstimator;
  readonly #returns = new MarketReturns();
  #latest: Equilibrium | undefined;
  #isLatestFixed = false;

  constructor(settings: PriorSettings = { riskAversion: RISK_AVERSION }) {
    this.settings = settings;
    this.#risk = new CovarianceEstimator(settings);
    this.warmUpBars = this.#risk.windowBars + 1;
  }

  /** The market is made up of `symbols`. Any that are `fixed` keep those weights, and the others share the rest. */
  equilibrium(
    history: History,
    symbols: readonly string[],
    barsPerYear: number,
    fixed?: ReadonlyMap<string, number>,
  ): Equilibrium {
    const [date] = history.dates(1);
    const latest = this.#latest;
    const isSameUniverse = latest !== undefined && isSameList(latest.symbols, symbols);
    if (isSameUniverse && latest.date === date && !fixed?.size && !this.#isLatestFixed) return latest;
    const { marketWeights, riskAversion, isLongRun } = this.settings;
    const covariance = this.#risk.estimate(history, symbols, barsPerYear);
    const whole = marketWeights ? scaleWeights(marketWeights, symbols, date) : capWeights(history, symbols);
    const market = fixed?.size ? { ...whole, weights: makeRoom(whole.weights, symbols, fixed) } : whole;
    const prior = impliedReturns(covariance, market.weights, riskAversion);
    const premium = dot(prior, market.weights);
    const scale =
      isLongRun && premium > 0
        ? (riskAversion * barsPerYear * this.#returns.longRunVariance(history, symbols, market.weights)) /
          premium
        : 1;
    this.#isLatestFixed = Boolean(fixed?.size);
    this.#latest = {
      date,
      symbols: isSameUniverse ? latest.symbols : symbols.slice(),
      positions: isSameUniverse ? latest.positions : new Map(symbols.map((symbol, i) => [symbol, i])),
      covariance,
      market,
      prior: scaleVector(prior, scale),
    };
    return this.#latest;
  }
}

function makeRoom(
  weights: Float64Array,
  symbols: readonly string[],
  fixed: ReadonlyMap<string, number>,
): Float64Array {
  const free = sum(weights.filter((_, i) => !fixed.has(symbols[i])));
  const scale = free > 0 ? Math.max(1 - sum([...fixed.values()]), 0) / free : 0;
  return weights.map((weight, i) => fixed.get(symbols[i]) ?? scale * weight);
}

function scaleWeights(
  given: Readonly<Record<string, number>>,
  symbols: readonly string[],
  date: string,
): MarketWeights {
  const missing = symbols.find((symbol) => !Object.hasOwn(given, symbol));
  if (missing !== undefined) {
    throw new InputError(
      `On ${date}, marketWeights has no weight for ${missing}. Give it one (0 will do), or narrow the universe.`,
    );
  }
  const weights = Float64Array.from(symbols, (symbol) => given[symbol]);
  if (sum(weights) === 0)
    throw new InputError(`On ${date}, marketWeights gives 0 to every symbol that can be traded.`);
  return { weights: toShares(weights), notes: [] };
}
