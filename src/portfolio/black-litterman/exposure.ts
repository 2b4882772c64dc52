import type { ExposureAttribution } from "../../engine/strategy/attribution.js";
import type { PortfolioContext } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import { portfolioReturns } from "../../market/market-returns.js";
import { dot } from "../../math/linalg/matrix.js";
import { addScaled } from "../../math/linalg/vector.js";
import { clamp, sum } from "../../math/statistics.js";
import { annualCostRate } from "../annual-cost-rate.js";
import type { MarketRisk } from "../risk-views/risk-views.js";

/** What an alpha says of the market portfolio. */
interface MarketCall {
  readonly name: string;
  /** How far it moves each symbol's expected return. */
  readonly shift: Float64Array;
}

interface Sizing {
  readonly exposure: ExposureAttribution;
  /** What each alpha added to the size. */
  readonly parts: readonly number[];
}

/** Chooses how much of the market portfolio to hold, by utility: its premium ÷ (risk aversion × its variance). */
export class ExposureSizer {
  readonly #range: readonly [least: number, most: number];
  readonly #riskAversion: number;
  readonly #paysCosts: boolean;
  #last: { readonly size: number; readonly tradingDays: number } | undefined;

  constructor(range: readonly [least: number, most: number], riskAversion: number, paysCosts: boolean) {
    this.#range = range;
    this.#riskAversion = riskAversion;
    this.#paysCosts = paysCosts;
  }

  choose(
    context: PortfolioContext,
    equilibrium: Equilibrium,
    risk: MarketRisk,
    calls: readonly MarketCall[],
  ): Sizing {
    const { account, slice } = context;
    const { market, prior } = equilibrium;
    const premium = dot(market.weights, prior);
    const bestSize = (gain: number, variance: number): number => {
      const size = (net: number): number => (variance > 0 ? net / (this.#riskAversion * variance) : 1);
      // Borrowed cash costs more than cash earns.
      return clamp(Math.min(size(gain), Math.max(size(gain - account.marginRate), 1)), ...this.#range);
    };
    const gains = calls.map(({ shift }) => dot(market.weights, shift));
    const changes = calls.map(({ name }) => risk.alphas.get(name)?.change ?? 0);
    const [gain, variance] = [premium + sum(gains), risk.modelVariance * Math.exp(sum(changes))];
    const wanted = bestSize(gain, variance);

    // The size stays where it is unless the gain expected by the next rebalance exceeds the cost of changing it.
    const rate = this.#paysCosts ? annualCostRate(context) : 0;
    const held = this.#driftedSize(context, equilibrium) ?? wanted;
    const size = clamp(held, bestSize(gain - rate, variance), bestSize(gain + rate, variance));
    this.#last = { size, tradingDays: slice.history.tradingDays };

    const withoutViews = bestSize(premium, risk.modelVariance);
    // An alpha's part is the mean of what it adds when it comes first and when it comes last.
    const parts = calls.map((_, a) => {
      const first = bestSize(premium + gains[a], risk.modelVariance * Math.exp(changes[a])) - withoutViews;
      return (first + wanted - bestSize(gain - gains[a], variance / Math.exp(changes[a]))) / 2;
    });
    const exposure = {
      size,
      withoutViews,
      longRunVolatility: Math.sqrt(premium / this.#riskAversion),
      modelVolatility: Math.sqrt(risk.modelVariance),
      forecastVolatility: Math.sqrt(variance),
    };
    return { exposure, parts };
  }

  /** What the market's moves have made of the previous size. */
  #driftedSize(
    { slice: { history } }: PortfolioContext,
    { symbols, market }: Equilibrium,
  ): number | undefined {
    if (!this.#last) return undefined;
    const { size, tradingDays } = this.#last;
    const returns = portfolioReturns(history, symbols, market.weights, history.tradingDays - tradingDays);
    const growth = returns.reduce((level, value) => level * (1 + value), 1);
    return (size * growth) / (1 + size * (growth - 1));
  }
}

/** A shift of the expected returns, less what it says of the market portfolio. The prior is in proportion to the betas. */
export function withoutMarket(shift: Float64Array, { market, prior }: Equilibrium): Float64Array {
  const share = dot(market.weights, shift) / dot(market.weights, prior) || 0;
  return addScaled(shift, -share, prior);
}
