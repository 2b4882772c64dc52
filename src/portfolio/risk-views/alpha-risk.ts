import { InputError } from "../../core/errors.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import type { History } from "../../market/history.js";
import { portfolioReturns } from "../../market/market-returns.js";
import { dot } from "../../math/linalg/matrix.js";
import { newVector } from "../../math/linalg/vector.js";
import { sum } from "../../math/statistics.js";
import { type RiskForecast, RiskRecord } from "./risk-record.js";
import { nearTermVariance, realisedVariance, recentBars } from "./variance.js";

/** The age at which a forecast of risk counts half in a record. */
const HALF_LIFE_YEARS = 20;

/** One day's forecasts over the same horizon. */
interface Group {
  readonly forecasts: readonly RiskForecast[];
  readonly bars: number;
  /** The returns of each subject over the horizon, from the history of the day on which it ends. */
  readonly read: (history: History) => Float64Array[];
}

interface OpenForecasts extends Group {
  readonly record: RiskRecord;
  readonly news: readonly number[];
  readonly weight: number;
  /** In `History.tradingDays`. */
  readonly endsAt: number;
}

/** The span over which the market's risk is forecast: until the next rebalance, and at least a month. */
function riskHorizon({ holdingBars, barsPerYear }: PortfolioSetting): number {
  return Math.max(holdingBars, Math.round(barsPerYear / 12));
}

/** The risk model's annual variance of the market portfolio over the coming weeks. */
export function modelMarketVariance(
  { symbols, market, covariance }: Equilibrium,
  { slice, barsPerYear }: PortfolioSetting,
): number {
  const returns = portfolioReturns(slice.history, symbols, market.weights, recentBars(barsPerYear));
  return nearTermVariance(dot(market.weights, covariance.times(market.weights)), returns, barsPerYear);
}

/** One alpha's views on risk, with one record for single symbols and another for the market portfolio. */
export class AlphaRisk {
  readonly symbols = new RiskRecord();
  readonly market = new RiskRecord();
  readonly #alpha: PortfolioSetting["alphas"][number];
  /** The latest annual variance that it stated for each symbol. */
  readonly #stated = new Map<string, { readonly variance: number; readonly endsAt: number }>();
  readonly #lastAdded = new Map<RiskRecord, number>();
  #open: OpenForecasts[] = [];
  #now = 0;

  constructor(alpha: PortfolioSetting["alphas"][number]) {
    this.#alpha = alpha;
  }

  /** Scores the forecasts whose horizon has ended. */
  advance({ slice: { history }, barsPerYear }: PortfolioSetting): void {
    const now = history.tradingDays;
    const kept = 0.5 ** ((now - this.#now) / (HALF_LIFE_YEARS * barsPerYear));
    this.#now = now;
    if (this.#lastAdded.size === 0) return;
    for (const record of this.#lastAdded.keys()) record.fade(kept);
    for (const { record, forecasts, news, weight, endsAt, read } of this.#open) {
      if (endsAt > now) continue;
      const realised = read(history.ago(now - endsAt)).map((returns) =>
        realisedVariance(returns, barsPerYear),
      );
      record.score(forecasts, news, realised, weight);
    }
    this.#open = this.#open.filter(({ endsAt }) => endsAt > now);
  }

  /** Takes in today's insights that state the deviation of one symbol's return. */
  addInsights(insights: readonly IssuedInsight[], equilibrium: Equilibrium, setting: PortfolioSetting): void {
    for (const { symbol, stdev = 0, horizonBars } of insights) {
      const variance = (stdev ** 2 * setting.barsPerYear) / horizonBars;
      this.#stated.set(symbol, { variance, endsAt: this.#now + horizonBars });
    }
    const groups = Array.from(new Set(insights.map(({ horizonBars }) => horizonBars)), (bars) => {
      const forecasts = insights.flatMap(({ symbol, horizonBars }) => {
        const forecast = horizonBars === bars && this.#forecastSymbol(symbol, equilibrium, setting);
        return forecast ? [{ symbol, ...forecast }] : [];
      });
      const read: Group["read"] = (history) =>
        forecasts.map(({ symbol }) => history.returnsView(symbol, bars));
      return { forecasts, bars, read };
    });
    this.#add(this.symbols, groups);
  }

  /** Enters its forecast of the market's risk in the record. */
  addMarket(model: number, equilibrium: Equilibrium, setting: PortfolioSetting): void {
    const forecast = this.#forecastMarket(model, equilibrium, setting);
    const { symbols, market } = equilibrium;
    const bars = riskHorizon(setting);
    const read: Group["read"] = (history) => [portfolioReturns(history, symbols, market.weights, bars)];
    if (forecast) this.#add(this.market, [{ forecasts: [forecast], bars, read }]);
  }

  /** Its news about each symbol's variance, in logarithms; zeros while it has no say. */
  symbolNews(equilibrium: Equilibrium, setting: PortfolioSetting): Float64Array {
    const news = newVector(equilibrium.symbols.length);
    if (this.symbols.say === 0) return news;
    return news.map((_, i) => {
      const forecast = this.#forecastSymbol(equilibrium.symbols[i], equilibrium, setting);
      return forecast ? this.symbols.findNews(forecast) : 0;
    });
  }

  marketNews(model: number, equilibrium: Equilibrium, setting: PortfolioSetting): number {
    const forecast = this.market.say > 0 && this.#forecastMarket(model, equilibrium, setting);
    return forecast ? this.market.findNews(forecast) : 0;
  }

  /** A day's forecasts are one observation at most, which its groups share by their sizes. */
  #add(record: RiskRecord, groups: readonly Group[]): void {
    const total = sum(groups.map(({ forecasts }) => forecasts.length));
    if (total === 0) return;
    const gap = this.#now - (this.#lastAdded.get(record) ?? -Infinity);
    this.#lastAdded.set(record, this.#now);
    for (const group of groups) {
      const { forecasts, bars } = group;
      if (forecasts.length === 0) continue;
      const weight = Math.min(gap / bars, 1) * (forecasts.length / total);
      this.#open.push({ ...group, record, news: record.add(forecasts), weight, endsAt: this.#now + bars });
    }
  }

  #statedVariance(symbol: string): number | undefined {
    const stated = this.#stated.get(symbol);
    return stated && stated.endsAt > this.#now ? stated.variance : undefined;
  }

  #forecastSymbol(
    symbol: string,
    { positions, covariance }: Equilibrium,
    { slice, barsPerYear }: PortfolioSetting,
  ): RiskForecast | undefined {
    const [stated, position] = [this.#statedVariance(symbol), positions.get(symbol)];
    if (!stated || position === undefined) return undefined;
    const returns = slice.history.returnsView(symbol, recentBars(barsPerYear));
    const model = nearTermVariance(covariance.variances[position], returns, barsPerYear);
    return model > 0 ? { stated, model } : undefined;
  }

  /** The alpha's own figure for the market portfolio, or else its symbols' deviations at the model's correlations. */
  #forecastMarket(
    model: number,
    { symbols, market, covariance }: Equilibrium,
    setting: PortfolioSetting,
  ): RiskForecast | undefined {
    if (!(model > 0)) return undefined;
    const { slice, barsPerYear } = setting;
    const horizonBars = riskHorizon(setting);
    const own = this.#alpha.portfolioStdev?.({
      slice,
      horizonBars,
      weights: new Map(symbols.map((symbol, i) => [symbol, market.weights[i]])),
    });
    if (own !== undefined) {
      if (own > 0 && own < Infinity) return { stated: (own ** 2 * barsPerYear) / horizonBars, model };
      throw new InputError(
        `On ${slice.date}, ${this.#alpha.name}'s portfolioStdev() gave ${own}. Give a number above 0, or undefined.`,
      );
    }
    const stated = symbols.map((symbol) => this.#statedVariance(symbol));
    if (!stated.some(Boolean)) return undefined;
    const { variances } = covariance;
    const exposures = market.weights.map(
      (weight, i) => weight * (stated[i] && variances[i] > 0 ? Math.sqrt(stated[i] / variances[i]) : 1),
    );
    return { stated: dot(exposures, covariance.times(exposures)), model };
  }
}
