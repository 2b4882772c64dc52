import { type MarketWeights, marketWeightsOf } from "../../engine/market-weights.js";
import type { PortfolioSetting, Slice } from "../../engine/stages.js";
import type { Covariance } from "../../math/covariance.js";
import { InputError } from "../../math/errors.js";
import { type CovarianceMethod, estimateCovariance } from "../../math/estimate-covariance.js";
import { sum } from "../../math/statistics.js";

export interface EquilibriumSettings {
  readonly riskAversion: number;
  readonly windowBars: number;
  readonly covariance: CovarianceMethod;
  readonly halfLifeBars?: number;
  readonly marketWeights?: Readonly<Record<string, number>>;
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

export function equilibriumOf(
  { slice, barsPerYear }: PortfolioSetting,
  settings: EquilibriumSettings,
): Equilibrium {
  const { date, symbols, history } = slice;
  const covariance = estimateCovariance(history.alignedReturns(symbols, settings.windowBars), {
    method: settings.covariance,
    halfLifeBars: settings.halfLifeBars,
    scale: barsPerYear,
  });
  const market = settings.marketWeights
    ? givenWeights(settings.marketWeights, slice)
    : marketWeightsOf(slice);
  const prior = covariance.times(market.weights).map((risk) => settings.riskAversion * risk);
  return {
    date,
    symbols,
    positions: new Map(symbols.map((symbol, i) => [symbol, i])),
    covariance,
    market,
    prior,
  };
}

function givenWeights(given: Readonly<Record<string, number>>, { symbols, date }: Slice): MarketWeights {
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
