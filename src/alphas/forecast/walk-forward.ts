import { InputError } from "../../core/errors.js";
import { digest } from "../../data/cache/store.js";
import type { Slice } from "../../engine/strategy/stages.js";
import type { BoostingOptions } from "../../learn/boosting/boosting.js";
import { toFactorReader } from "../custom-factor.js";
import { RefitClock } from "../refit-clock.js";
import { factorTable, longestLookback, toFactorColumn } from "./factor-table.js";
import { STANDARD_FACTORS } from "./factors.js";
import { cachedFit } from "./fit-cache.js";
import type { ForecastAlphaOptions, TrainingOptions } from "./options.js";
import {
  type ForecastMethod,
  fitReturnModel,
  leastRows,
  predictReturns,
  type ReturnModel,
  type SymbolWindow,
} from "./return-model.js";

export interface WalkForwardSettings
  extends Required<TrainingOptions>,
    Pick<ForecastAlphaOptions, "forecaster" | "onProgress"> {
  readonly name: string;
  readonly horizonBars: number;
  readonly boosting?: BoostingOptions;
}

export interface ReturnForecast {
  readonly symbol: string;
  /** The simple total return over the horizon. */
  readonly expectedReturn: number;
  /** The root mean square error of such forecasts on held-out rows. */
  readonly stdev: number;
}

/** A first fit waits for two years of bars, unless the window is shorter or the horizon needs more. */
const USUAL_WARM_UP_BARS = 504;
/** Prices that never move leave no error, but no view is certain. */
const LEAST_STDEV = 1e-6;

/** Forecasts returns day by day, and refits on what is known by then whenever a fit is due. */
export class WalkForward {
  readonly method: ForecastMethod;
  readonly warmUpBars: number;
  readonly #settings: WalkForwardSettings;
  readonly #clock: RefitClock;
  #latest?: { readonly model: ReturnModel; readonly key?: string };

  constructor(settings: WalkForwardSettings) {
    const { name, forecaster, horizonBars, boosting, extraFactors, windowBars } = settings;
    this.#settings = settings;
    this.#clock = new RefitClock(settings.refit);
    this.method = {
      forecaster,
      horizonBars,
      boosting,
      factors: [...STANDARD_FACTORS, ...extraFactors.map(toFactorReader).map(toFactorColumn)],
    };
    const leastBars = longestLookback(this.method.factors) + leastRows(this.method);
    if (windowBars < leastBars) {
      throw new InputError(
        `${name}: windowBars is ${windowBars}, too few to train and validate at a horizon of ${horizonBars}. Give at least ${leastBars}.`,
      );
    }
    this.warmUpBars = Math.max(leastBars, Math.min(windowBars, USUAL_WARM_UP_BARS));
  }

  /** The latest fit. */
  get model(): ReturnModel | undefined {
    return this.#latest?.model;
  }

  /** One forecast for each of the slice's symbols, which must have `warmUpBars` bars. */
  async forecast(slice: Slice): Promise<ReturnForecast[]> {
    const { symbols, history } = slice;
    if (symbols.length === 0) return [];
    const isDue = this.#clock.tick(slice);
    const model = this.model && !isDue ? this.model : await this.#refit(slice);
    const { factors, forecaster } = this.method;
    const bars = longestLookback(factors) + forecaster.inputRows;
    const tables = symbols.map((symbol) => factorTable(history, symbol, bars, factors));
    const returns = await predictReturns(this.method, model, tables);
    return symbols.map((symbol, index) => ({
      symbol,
      expectedReturn: returns[index],
      stdev: Math.max(model.errors.get(symbol) ?? model.error, LEAST_STDEV),
    }));
  }

  async #refit(slice: Slice): Promise<ReturnModel> {
    const { name, onProgress } = this.#settings;
    const windows = slice.symbols.toSorted().map((symbol) => this.#window(slice, symbol));
    const context = { previous: this.model, seed: slice.seed, onProgress };
    const fit = (): Promise<ReturnModel> => fitReturnModel(this.method, windows, context);
    const key = this.#key(windows, slice.seed);
    const model = await (key ? cachedFit(key, fit, (message) => slice.log(`${name}: ${message}`)) : fit());
    this.#latest = { model, key };
    return model;
  }

  #window({ history }: Slice, symbol: string): SymbolWindow {
    const factors = factorTable(history, symbol, this.#settings.windowBars, this.method.factors);
    const dates = history.barDates(symbol, factors.rows);
    return { symbol, factors, dates, closes: history.closes(symbol, factors.rows) };
  }

  /** All that a fit depends on, which includes the fit that it starts from. */
  #key(windows: readonly SymbolWindow[], seed: number): string | undefined {
    const { forecaster, factors, horizonBars, boosting } = this.method;
    const { name, inputRows, settingsKey } = forecaster;
    if (!this.#settings.cache || settingsKey === undefined) return undefined;
    const targets = factors.map(({ target }) => target);
    return digest([
      JSON.stringify([name, inputRows, settingsKey, targets, horizonBars, boosting, seed, this.#latest?.key]),
      ...windows.flatMap((window) => [
        window.symbol,
        window.dates.join(),
        window.closes,
        window.factors.data,
      ]),
    ]).toString("hex");
  }
}
