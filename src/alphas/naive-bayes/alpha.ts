import type * as z from "zod";
import type { Chart } from "../../core/chart.js";
import { count, parseOptions } from "../../core/options.js";
import type { Insight } from "../../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../../engine/strategy/stages.js";
import {
  classProbabilities,
  fitNaiveBayes,
  type GaussianNaiveBayes,
} from "../../learn/naive-bayes/naive-bayes.js";
import type { History } from "../../market/history.js";
import type { Schedule } from "../../market/schedule.js";
import { type Matrix, zeros } from "../../math/linalg/matrix.js";
import { mean } from "../../math/statistics.js";
import { type AlphaOptions, alphaShape } from "../alpha-options.js";
import { formBaskets, meanSeries } from "../baskets.js";
import { classifyDirection } from "../direction.js";
import { type Refit, RefitClock, refitSchema } from "../refit-clock.js";
import { dayReturns, writeLags } from "./features.js";

/** The default `name` is `"naive-bayes"`. */
export interface GaussianNaiveBayesOptions extends AlphaOptions {
  /** The span of the label, from the next open, and the life of an insight. Default 1. */
  readonly horizonBars?: number;
  /** How many of each member's latest open-to-close returns are features. Default 4. */
  readonly lagBars?: number;
  /** How many of the latest days with a known label it trains on. Default 100. */
  readonly windowBars?: number;
  /** When to retrain, besides whenever the symbols change. Default `"monthly"`. */
  readonly refit?: Refit;
}

const OPTIONS = {
  ...alphaShape("naive-bayes"),
  horizonBars: count().default(1),
  lagBars: count().default(4),
  windowBars: count(2).default(100),
  refit: refitSchema.default("monthly"),
};

const CLASSES = 3;
const [DOWN, FLAT, UP] = [0, 1, 2];
const UNKNOWN = -1;

/** One Gaussian naive Bayes classifier a symbol: will it rise, fall or stay flat from the next open? */
export class GaussianNaiveBayesAlpha implements AlphaModel {
  readonly name: string;
  readonly schedule?: Schedule;
  readonly trust?: number;
  readonly warmUpBars: number;
  readonly #options: z.output<z.ZodObject<typeof OPTIONS>>;
  readonly #clock: RefitClock;
  #baskets: number[][] = [];
  #classifiers: GaussianNaiveBayes[] = [];
  readonly #meanScores = new Map<string, number>();

  constructor(options?: GaussianNaiveBayesOptions) {
    this.#options = parseOptions("GaussianNaiveBayesAlpha", OPTIONS, options);
    const { name, schedule, trust, windowBars, lagBars, horizonBars, refit } = this.#options;
    this.name = name;
    this.schedule = schedule;
    this.trust = trust;
    this.warmUpBars = windowBars + lagBars + horizonBars + 1;
    this.#clock = new RefitClock(refit);
  }

  update(slice: Slice): Insight[] {
    const { symbols, history, date } = slice;
    const { lagBars, horizonBars } = this.#options;
    const retrain = this.#clock.tick(slice, symbols);
    const returns = symbols.map((symbol) =>
      dayReturns(history, symbol, retrain ? this.warmUpBars - 1 : lagBars),
    );
    if (retrain) this.#train(slice, returns);

    const latest = returns.map((series) => series.subarray(-lagBars));
    const readFeatures = this.#features(latest, 1);
    const calls = symbols.flatMap((symbol, index) => {
      const chances = classProbabilities(this.#classifiers[index], readFeatures(index).data);
      const moves = Math.max(chances[UP], chances[DOWN]) > chances[FLAT];
      return moves ? [{ symbol, score: chances[UP] - chances[DOWN] }] : [];
    });
    if (calls.length === 0) return [];
    this.#meanScores.set(date, mean(calls.map(({ score }) => score)));
    return calls.map(({ symbol, score }) => ({ symbol, score, weight: 1 / calls.length, horizonBars }));
  }

  charts(): Chart[] {
    if (this.#meanScores.size === 0) return [];
    return [
      {
        kind: "lines",
        title: "Balance of calls",
        caption: "P(up) − P(down), averaged over the symbols: 1 where every classifier is sure of a rise.",
        dates: [...this.#meanScores.keys()],
        lines: [{ name: "mean score", values: [...this.#meanScores.values()] }],
      },
    ];
  }

  #train({ symbols, history }: Slice, returns: readonly Float64Array[]): void {
    this.#baskets = formBaskets(returns);
    const readFeatures = this.#features(returns, this.#options.windowBars);
    this.#classifiers = symbols.map((symbol, index) =>
      fitNaiveBayes(readFeatures(index), this.#labels(history, symbol), CLASSES),
    );
  }

  /** The newest label that is known was ordered `horizonBars` + 1 days ago, and closed at today's open. */
  #labels(history: History, symbol: string): number[] {
    const { windowBars, horizonBars } = this.#options;
    const labels: number[] = [];
    for (let barsAgo = windowBars + horizonBars; barsAgo > horizonBars; barsAgo--) {
      const earned = history.holdingReturn(symbol, barsAgo, horizonBars);
      labels.push(earned === undefined ? UNKNOWN : FLAT + classifyDirection(earned));
    }
    return labels;
  }

  /**
   * A symbol's first `rows` samples, in one matrix that each call reuses: the lags of every basket, and its
   * own where it is not a basket by itself.
   */
  #features(returns: readonly Float64Array[], rows: number): (index: number) => Matrix {
    const { lagBars } = this.#options;
    const baskets = this.#baskets;
    const isPooled = baskets.length < returns.length;
    const samples = zeros(rows, (baskets.length + Number(isPooled)) * lagBars);
    baskets.forEach((basket, input) => {
      const members = basket.map((index) => returns[index]);
      writeLags(samples, input, meanSeries(members, members[0].length), lagBars);
    });
    return (index) => {
      if (isPooled) writeLags(samples, baskets.length, returns[index], lagBars);
      return samples;
    };
  }
}
