import type { Chart } from "../../core/chart.js";
import { InputError } from "../../core/errors.js";
import type { Insight } from "../../engine/insights/insight.js";
import type { AlphaModel, RiskQuestion, Slice } from "../../engine/strategy/stages.js";
import { compoundedMoments } from "../../learn/hmm/forecast.js";
import { portfolioReturns } from "../../market/market-returns.js";
import type { Schedule } from "../../market/schedule.js";
import { row } from "../../math/linalg/matrix.js";
import { Random } from "../../math/random.js";
import { deviation, mean } from "../../math/statistics.js";
import { MOST_JOINT_SYMBOLS, meanSeries } from "../baskets.js";
import { RefitClock } from "../refit-clock.js";
import { type Asset, assetsByState } from "./assets.js";
import { fanChart, RegimeRecord } from "./charts.js";
import { LogReturns } from "./log-returns.js";
import { type HmmRegimeOptions, type HmmRegimeSettings, readOptions } from "./options.js";
import { simulatePaths } from "./paths.js";
import { advanceRegimes, type RegimeSetting, type RegimeState, refitRegimes, statesOn } from "./regimes.js";

const LEAST_FAN_BARS = 63;

interface LatestUpdate {
  readonly slice: Slice;
  readonly regimes: RegimeState;
  readonly symbols: readonly string[];
  readonly assets: readonly Asset[];
  /** The mean of the symbols' daily prior returns. */
  readonly priorReturn: number;
}

/** Finds market regimes with a Gaussian hidden Markov model, and forecasts each symbol from today's regime. */
export class HmmRegimeAlpha implements AlphaModel {
  readonly name: string;
  readonly schedule?: Schedule;
  readonly trust?: number;
  readonly warmUpBars: number;
  readonly #options: HmmRegimeSettings;
  readonly #setting: RegimeSetting;
  readonly #clock: RefitClock;
  readonly #record: RegimeRecord;
  #latest?: LatestUpdate;

  constructor(options?: HmmRegimeOptions) {
    this.#options = readOptions(options);
    const { name, schedule, trust, minWindowBars, windowBars, states, stickiness, series, refit } =
      this.#options;
    this.name = name;
    this.schedule = schedule;
    this.trust = trust;
    this.warmUpBars = minWindowBars + 1;
    this.#setting = { states, stickiness, series, returns: new LogReturns(windowBars) };
    this.#clock = new RefitClock(refit);
    this.#record = new RegimeRecord(states);
  }

  update(slice: Slice): Insight[] {
    const { history } = slice;
    const { horizonBars, riskAversion, meanPriorBars, confidence, pairs, minWindowBars } = this.#options;
    const readReturns = (symbol: string): Float64Array => this.#setting.returns.read(history, symbol);
    const symbols = slice.symbols
      .toSorted()
      .filter((symbol) => hasMoved(readReturns(symbol).subarray(-minWindowBars)));
    if (symbols.length === 0) return [];
    const returns = symbols.map(readReturns);
    const regimes = this.#updateRegimes({ ...slice, symbols }, returns);

    const priors = Array.from(history.impliedReturns(symbols, riskAversion));
    const assets = assetsByState(returns, regimes.probabilities, priors, meanPriorBars);
    this.#latest = { slice, regimes, symbols, assets, priorReturn: mean(priors) };

    const today = statesOn(regimes.probabilities);
    const outcomes = confidence === "gain" || pairs ? this.#simulate(this.#latest) : [];
    const forecasts = assets.map((asset) =>
      compoundedMoments(today, regimes.model.transitions, asset, horizonBars),
    );
    const insights = symbols.map((symbol, index): Insight => {
      const view = { symbol, expectedReturn: forecasts[index].mean, horizonBars };
      if (confidence === "deviation") return { ...view, stdev: forecasts[index].deviation };
      return {
        ...view,
        confidence: 2 * Math.abs(mean(outcomes[index].map((value) => Number(value > 0))) - 0.5),
      };
    });
    for (let a = 0; pairs && a < symbols.length; a++) {
      for (let b = a + 1; b < symbols.length; b++) {
        const stdev = deviation(outcomes[a].map((value, path) => value - outcomes[b][path]));
        const expectedReturn = forecasts[a].mean - forecasts[b].mean;
        insights.push({ symbol: symbols[a], versus: symbols[b], expectedReturn, stdev, horizonBars });
      }
    }
    return insights;
  }

  /** The portfolio's own returns have a variance in each regime, which takes in that regime's correlations. */
  portfolioStdev({ slice, weights, horizonBars }: RiskQuestion): number | undefined {
    const regimes = this.#latest && advanceRegimes(this.#setting, slice.history, this.#latest.regimes);
    if (!regimes) return undefined;
    const { probabilities, model } = regimes;
    const returns = portfolioReturns(
      slice.history,
      [...weights.keys()],
      Float64Array.from(weights.values()),
      probabilities.columns,
    );
    const [portfolio] = assetsByState(
      [returns.map(Math.log1p)],
      probabilities,
      [0],
      this.#options.meanPriorBars,
    );
    return (
      compoundedMoments(statesOn(probabilities), model.transitions, portfolio, horizonBars).deviation ||
      undefined
    );
  }

  charts(): Chart[] {
    if (!this.#latest) return [];
    const { slice, regimes, assets, priorReturn } = this.#latest;
    const { horizonBars, meanPriorBars, paths } = this.#options;
    const days = regimes.probabilities.columns;
    const complete = assets.map((asset) => asset.returns).filter(({ length }) => length >= days);
    const simple = complete.map((series) => series.map(Math.expm1));
    const returns = meanSeries(simple, days).map(Math.log1p);
    const universe = assetsByState([returns], regimes.probabilities, [priorReturn], meanPriorBars);
    const simulated = simulatePaths(regimes, universe, paths, new Random(slice.seed, slice.date, "fan"));
    return [this.#record.chart(), fanChart(simulated, Math.max(horizonBars, LEAST_FAN_BARS), slice.date)];
  }

  /** Filters the days since the last update, and then refits if that is due. */
  #updateRegimes(slice: Slice, returns: readonly Float64Array[]): RegimeState {
    const { history, symbols } = slice;
    const previous = this.#latest?.regimes;
    const filtered = previous && advanceRegimes(this.#setting, history, previous);
    const isDue = this.#clock.tick(slice, symbols);
    const regimes = filtered && !isDue ? filtered : refitRegimes(this.#setting, history, symbols, filtered);
    const days = filtered ? history.tradingDays - previous.tradingDays : 1;
    const present = returns.filter(({ length }) => length >= days);
    this.#record.add(history, meanSeries(present, days), (filtered ?? regimes).probabilities);
    return regimes;
  }

  /** Each symbol's simple return over the horizon on every path. Paths are joint within a few dozen symbols. */
  #simulate({ slice, regimes, assets }: LatestUpdate): Float64Array[] {
    const { horizonBars, paths, pairs } = this.#options;
    if (pairs && assets.length > MOST_JOINT_SYMBOLS) {
      throw new InputError(
        `HmmRegimeAlpha: pairs takes at most ${MOST_JOINT_SYMBOLS} symbols, but the universe has ${assets.length} on ${slice.date}. Turn it off, or narrow the universe.`,
      );
    }
    const random = new Random(slice.seed, slice.date, "paths");
    const outcomes: Float64Array[] = [];
    for (let first = 0; first < assets.length; first += MOST_JOINT_SYMBOLS) {
      const group = assets.slice(first, first + MOST_JOINT_SYMBOLS);
      const { totals } = simulatePaths(regimes, group, paths, random).advance(horizonBars);
      outcomes.push(...group.map((_, index) => row(totals, index).map(Math.expm1)));
    }
    return outcomes;
  }
}

/** A price that has stood still has no distribution to forecast from. */
function hasMoved(returns: Float64Array): boolean {
  return returns.some((value) => Math.abs(value - returns[0]) > 1e-9);
}
