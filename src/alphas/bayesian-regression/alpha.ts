import * as z from "zod";
import type { Chart } from "../../core/chart.js";
import { count, limit, parseOptions, positive } from "../../core/options.js";
import type { Insight } from "../../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../../engine/strategy/stages.js";
import { OnlineRegression } from "../../learn/regression.js";
import type { History } from "../../market/history.js";
import type { Schedule } from "../../market/schedule.js";
import { deviation, sampleCovariance } from "../../math/statistics.js";
import { type AlphaOptions, alphaShape } from "../alpha-options.js";
import type { FactorReader } from "../custom-factor.js";
import { type Factor, factorSchema, resolveFactor } from "./factors.js";

/** The default `name` is `"regression"`. */
export interface BayesianRegressionOptions extends AlphaOptions {
  /** Default `["momentum", "reversal", "volatility"]`. A series is written `{ series: "VIX" }`. */
  readonly factors?: readonly Factor[];
  /** The span of the forecast and the life of an insight. Default 21. */
  readonly horizonBars?: number;
  /** The age at which an outcome counts half; `Infinity` forgets nothing. Default 756. */
  readonly halfLifeBars?: number;
  /** The independent outcomes that the prior of no effect counts for. Default 100. */
  readonly priorObservations?: number;
  /** δ in the market-implied return. Default: the portfolio model's. */
  readonly riskAversion?: number;
}

const OPTIONS = {
  ...alphaShape("regression"),
  factors: z.array(factorSchema).min(1, "needs a factor").default(["momentum", "reversal", "volatility"]),
  horizonBars: count().default(21),
  halfLifeBars: limit.default(756),
  priorObservations: positive.default(100),
  riskAversion: z.number().min(0).optional(),
};

const VOLATILITY_BARS = 252;
/** The first update learns from this many half-lives of history. */
const REPLAYED_HALF_LIVES = 2;
/** A daily deviation below this is a price that stands still. */
const LEAST_VOLATILITY = 1e-9;

/** One symbol on one day. Returns and volatility are over the horizon. */
interface Sample {
  readonly symbol: string;
  readonly inputs: readonly number[];
  readonly implied: number;
  readonly volatility: number;
  readonly returns: Float64Array;
}

/**
 * One online Bayesian regression for all symbols, of the return beyond what the market implies, in units of
 * the symbol's volatility, on the chosen factors. Its predictive distribution is the view.
 */
export class BayesianRegressionAlpha implements AlphaModel {
  readonly name: string;
  readonly schedule?: Schedule;
  readonly trust?: number;
  readonly warmUpBars: number;
  readonly #options: z.output<z.ZodObject<typeof OPTIONS>>;
  readonly #factors: readonly FactorReader[];
  readonly #regression: OnlineRegression;
  readonly #slopes = new Map<string, readonly number[]>();
  /** The symbols of the last update, and the next day to learn from as a count of trading days. */
  #unlearnt?: { readonly symbols: readonly string[]; readonly day: number };

  constructor(options?: BayesianRegressionOptions) {
    this.#options = parseOptions("BayesianRegressionAlpha", OPTIONS, options);
    const { name, schedule, trust, factors, priorObservations } = this.#options;
    this.name = name;
    this.schedule = schedule;
    this.trust = trust;
    this.#factors = factors.map(resolveFactor);
    this.warmUpBars = Math.max(VOLATILITY_BARS + 1, ...this.#factors.map(({ warmUpBars }) => warmUpBars));
    this.#regression = new OnlineRegression(factors.length, priorObservations);
  }

  update({ symbols, history, date }: Slice): Insight[] {
    if (symbols.length === 0) return [];
    const { horizonBars } = this.#options;
    this.#catchUp(history, symbols);
    const posterior = this.#regression.posterior();
    this.#slopes.set(date, posterior.slopes);
    return this.#readSamples(history, symbols).map(({ symbol, inputs, implied, volatility }) => {
      const { mean, deviation } = posterior.predict(inputs);
      const expectedReturn = Math.max(implied + volatility * mean, -1);
      return { symbol, expectedReturn, stdev: volatility * deviation, horizonBars };
    });
  }

  charts(): Chart[] {
    if (this.#slopes.size === 0) return [];
    const slopes = [...this.#slopes.values()];
    return [
      {
        kind: "lines",
        title: "Factor slopes",
        caption: "What one standard deviation of each factor adds to the forecast, in units of volatility.",
        dates: [...this.#slopes.keys()],
        lines: this.#factors.map(({ name }, index) => ({ name, values: slopes.map((row) => row[index]) })),
      },
    ];
  }

  /** Learns from every `horizonBars`-th day whose outcome is known, so that no two outcomes overlap. */
  #catchUp(history: History, symbols: readonly string[]): void {
    const { horizonBars, halfLifeBars } = this.#options;
    const today = history.tradingDays;
    const first = Math.max(this.warmUpBars, Math.floor(today - REPLAYED_HALF_LIVES * halfLifeBars));
    const unlearnt = this.#unlearnt ?? { symbols, day: first };
    let { day } = unlearnt;
    for (; day + horizonBars < today; day += horizonBars) {
      const then = history.ago(today - day);
      const ready = unlearnt.symbols.filter((symbol) => then.barCount(symbol) >= this.warmUpBars);
      const samples = this.#readSamples(then, ready);
      const weight = independentShare(samples);
      this.#regression.forget(0.5 ** (horizonBars / halfLifeBars));
      for (const { symbol, inputs, implied, volatility } of samples) {
        const earned = history.holdingReturn(symbol, today - day, horizonBars);
        if (earned !== undefined) this.#regression.observe(inputs, (earned - implied) / volatility, weight);
      }
    }
    this.#unlearnt = { symbols, day };
  }

  #readSamples(history: History, symbols: readonly string[]): Sample[] {
    const { horizonBars, riskAversion } = this.#options;
    const returns = history.alignedReturns(symbols, VOLATILITY_BARS);
    const implied = history.impliedReturns(symbols, riskAversion);
    return symbols
      .map((symbol, index) => ({
        symbol,
        inputs: this.#factors.map((factor) => factor.read(history, symbol, 1)[0]),
        implied: implied[index] * horizonBars,
        volatility: deviation(returns[index]) * Math.sqrt(horizonBars),
        returns: returns[index],
      }))
      .filter(({ inputs, volatility }) => volatility > LEAST_VOLATILITY && inputs.every(Number.isFinite));
  }
}

/** What one of n symbols' outcomes on the same day counts for: 1 / (1 + (n − 1) ρ), with ρ their mean correlation. */
function independentShare(samples: readonly Sample[]): number {
  const total = new Float64Array(VOLATILITY_BARS);
  for (const { returns } of samples) {
    const scale = 1 / deviation(returns);
    for (let day = 0; day < total.length; day++) total[day] += scale * returns[day];
  }
  return Math.min(1, samples.length / sampleCovariance(total, total));
}
