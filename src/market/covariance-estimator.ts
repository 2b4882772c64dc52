import * as z from "zod";
import { InputError } from "../core/errors.js";
import { isSameList } from "../core/lists.js";
import { count, parseOptions } from "../core/options.js";
import { covarianceMatrix, type Rows } from "../math/array-input.js";
import type { Covariance } from "../math/covariance/covariance.js";
import { DayProducts } from "../math/covariance/day-products.js";
import {
  type CovarianceMethod,
  covarianceMethod,
  estimateCovariance,
  HALF_LIFE_BARS,
} from "../math/covariance/estimate-covariance.js";
import { FullCovariance } from "../math/covariance/full-covariance.js";
import { estimateFactors } from "../math/covariance/principal-factors.js";
import { type Matrix, row, zeros } from "../math/linalg/matrix.js";
import { scaleVector } from "../math/linalg/vector.js";
import type { History } from "./history.js";

export interface CovarianceContext {
  readonly symbols: readonly string[];
  /** For each symbol, its last `windowBars` returns, over the same dates. */
  readonly returns: readonly Float64Array[];
  readonly history: History;
}

/** A risk model of your own. */
export interface CovarianceModel {
  /** The covariance of one bar's returns, with a row and a column for each symbol. */
  estimate(context: CovarianceContext): Rows;
}

export interface CovarianceSettings {
  /** The estimate to use. The default depends on the model, and on the number of symbols. */
  readonly covariance?: CovarianceMethod | CovarianceModel;
  /** How many returns it is estimated on. Default 252, or up to 504 for `"factor"`. */
  readonly windowBars?: number;
  /** For `"exponential"`, and the volatilities of `"factor"`: the age at which a return counts half. Default 63. */
  readonly halfLifeBars?: number;
}

const ownModel = z.custom<CovarianceModel>(
  (value) => typeof (value as CovarianceModel)?.estimate === "function",
);

export const covarianceShape = {
  covariance: z
    .union(
      [covarianceMethod, ownModel],
      'must be "factor", "ledoit-wolf", "sample", "exponential" or an object with an estimate() method',
    )
    .optional(),
  windowBars: count(2).optional(),
  halfLifeBars: z.number().min(1).optional(),
};

const WINDOW_BARS = 252;
const FACTOR_WINDOW_BARS = 504;
/** From this many symbols on, the factor model forecasts risk better than Ledoit-Wolf does. */
const FEWEST_FOR_FACTORS = 20;
const resultShape = { result: covarianceMatrix };

function usualMethod(symbols: number): CovarianceMethod {
  return symbols >= FEWEST_FOR_FACTORS ? "factor" : "ledoit-wolf";
}

/** Estimates the annual covariance of a universe, day after day. */
export class CovarianceEstimator {
  /** The returns that a symbol needs. The factor model uses more where there are more. */
  readonly windowBars: number;
  readonly #settings: CovarianceSettings;
  readonly #defaultMethod: (symbols: number) => CovarianceMethod;
  readonly #dayProducts = new DayProducts();
  #lastFactors: { readonly symbols: readonly string[]; readonly basis: Matrix } | undefined;

  /** By default it takes the sample covariance, until the symbols exceed half of the window, and then Ledoit-Wolf. */
  static preferringSample(settings: CovarianceSettings): CovarianceEstimator {
    const { windowBars = WINDOW_BARS } = settings;
    return new CovarianceEstimator(settings, (symbols) =>
      symbols > windowBars / 2 ? "ledoit-wolf" : "sample",
    );
  }

  constructor(settings: CovarianceSettings, defaultMethod = usualMethod) {
    this.windowBars = settings.windowBars ?? WINDOW_BARS;
    this.#settings = settings;
    this.#defaultMethod = defaultMethod;
  }

  estimate(history: History, symbols: readonly string[], barsPerYear: number): Covariance {
    const { covariance: method = this.#defaultMethod(symbols.length), halfLifeBars } = this.#settings;
    if (symbols.length === 0) return new FullCovariance(zeros(0, 0));
    if (method === "factor") return this.#estimateFactors(history, symbols, barsPerYear);
    if (typeof method === "string") {
      const windows = history.alignedViews(symbols, this.windowBars);
      const dated = { windows, lastDay: history.tradingDays };
      return estimateCovariance(windows, {
        method,
        halfLifeBars,
        scale: barsPerYear,
        findSquaredNorm: (kernels, days) => this.#dayProducts.squaredNorm(kernels, days, dated),
      });
    }

    const returns = history.alignedReturns(symbols, this.windowBars);
    const owner = `On ${history.dates(1)[0]}, the covariance model`;
    const { result } = parseOptions(owner, resultShape, {
      result: method.estimate({ symbols: [...symbols], returns, history }),
    });
    if (result.size !== symbols.length) {
      throw new InputError(`${owner} gave ${result.size} rows for ${symbols.length} symbols.`);
    }
    const matrix = result.toMatrix();
    return new FullCovariance({ ...matrix, data: scaleVector(matrix.data, barsPerYear) });
  }

  #estimateFactors(history: History, symbols: readonly string[], scale: number): Covariance {
    const { windowBars = FACTOR_WINDOW_BARS, halfLifeBars = HALF_LIFE_BARS } = this.#settings;
    const returns = symbols.map((symbol) => history.returnsView(symbol, windowBars));
    const { covariance, basis } = estimateFactors(returns, {
      halfLifeBars,
      scale,
      start: this.#lastBasis(symbols),
    });
    this.#lastFactors = { symbols: [...symbols], basis };
    return covariance;
  }

  /** The previous estimate's basis, with its rows in the order of today's symbols. */
  #lastBasis(symbols: readonly string[]): Matrix | undefined {
    if (!this.#lastFactors) return undefined;
    const { symbols: before, basis } = this.#lastFactors;
    if (isSameList(before, symbols)) return basis;
    const places = new Map(before.map((symbol, place) => [symbol, place]));
    const start = zeros(symbols.length, basis.columns);
    let known = 0;
    symbols.forEach((symbol, i) => {
      const place = places.get(symbol);
      if (place === undefined) return;
      row(start, i).set(row(basis, place));
      known++;
    });
    return known > symbols.length / 2 ? start : undefined;
  }
}
