import { InputError } from "../core/errors.js";
import { impliedReturns, RISK_AVERSION } from "../math/black-litterman/prior.js";
import type { Covariance } from "../math/covariance/covariance.js";
import { type CovarianceMethod, estimateCovariance } from "../math/covariance/estimate-covariance.js";
import { sum } from "../math/statistics.js";
import type { History } from "./history.js";
import { capWeights, type MarketWeights } from "./market-weights.js";

export interface PriorSettings {
  readonly riskAversion: number;
  readonly windowBars: number;
  readonly covariance: CovarianceMethod;
  readonly halfLifeBars?: number;
  readonly marketWeights?: Readonly<Record<string, number>>;
}

export const DEFAULT_PRIOR: PriorSettings = {
  riskAversion: RISK_AVERSION,
  windowBars: 252,
  covariance: "ledoit-wolf",
};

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
  #latest: Equilibrium | undefined;

  constructor(settings = DEFAULT_PRIOR) {
    this.settings = settings;
  }

  /** The market is made up of `symbols`. */
  equilibrium(history: History, symbols: readonly string[], barsPerYear: number): Equilibrium {
    const [date] = history.dates(1);
    const latest = this.#latest;
    if (latest?.date === date && isSameList(latest.symbols, symbols)) return latest;
    const { windowBars, covariance: method, halfLifeBars, marketWeights, riskAversion } = this.settings;
    const returns = history.alignedReturns(symbols, windowBars);
    const covariance = estimateCovariance(returns, { method, halfLifeBars, scale: barsPerYear });
    const market = marketWeights ? scaleWeights(marketWeights, symbols, date) : capWeights(history, symbols);
    this.#latest = {
      date,
      symbols: symbols.slice(),
      positions: new Map(symbols.map((symbol, i) => [symbol, i])),
      covariance,
      market,
      prior: impliedReturns(covariance, market.weights, riskAversion),
    };
    return this.#latest;
  }
}

function isSameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((symbol, i) => symbol === b[i]);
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
  const total = sum(weights);
  if (total === 0)
    throw new InputError(`On ${date}, marketWeights gives 0 to every symbol that can be traded.`);
  return { weights: weights.map((weight) => weight / total), notes: [] };
}
