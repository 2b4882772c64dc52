import * as z from "zod";
import type { Chart } from "../core/chart.js";
import { InputError } from "../core/errors.js";
import { callable, count, fraction, parseOptions, positive } from "../core/options.js";
import type { Insight } from "../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../engine/strategy/stages.js";
import {
  type BayesRuleResult,
  bayesRule,
  betaPosterior,
  type ConditionalChances,
  type Moments,
} from "../learn/bayes-rule.js";
import type { Schedule } from "../market/schedule.js";
import { normalCdf } from "../math/normal.js";
import { type AlphaOptions, alphaShape } from "./alpha-options.js";
import { meanSeries } from "./baskets.js";
import { classifyDirection } from "./direction.js";

/** The default `name` is `"bayes-rule"`. */
export interface BayesRuleOptions extends AlphaOptions {
  /** The span of a rise or fall, and the life of an insight. Default 21. */
  readonly horizonBars?: number;
  /** The daily returns that it learns from. Default 504. */
  readonly windowBars?: number;
  /** The symbol, among the prices, that stands for the market. Default: the equally weighted universe. */
  readonly market?: string;
  /** Your own P(market up) over the horizon, or a function that gives it. Default: learnt like the others. */
  readonly marketUp?: number | ((slice: Slice) => number);
  /** The outcomes, half of them rises, that each probability's prior counts for. Default 2, which is uniform. */
  readonly priorObservations?: number;
}

const OPTIONS = {
  ...alphaShape("bayes-rule"),
  horizonBars: count().default(21),
  windowBars: count().default(504),
  market: z.string().optional(),
  marketUp: z
    .union(
      [fraction, callable<(slice: Slice) => number>()],
      "must be a probability from 0 to 1, or a function that gives one",
    )
    .optional(),
  priorObservations: positive.default(2),
};

/** Learns how often each symbol rises when the market rises or falls, and weighs the two by P(market up). */
export class BayesRuleAlpha implements AlphaModel {
  readonly name: string;
  readonly schedule?: Schedule;
  readonly trust?: number;
  readonly warmUpBars: number;
  readonly #options: z.output<z.ZodObject<typeof OPTIONS>>;
  readonly #latest = new Map<string, ConditionalChances & BayesRuleResult>();

  constructor(options?: BayesRuleOptions) {
    this.#options = parseOptions("BayesRuleAlpha", OPTIONS, options);
    const { name, schedule, trust, windowBars, horizonBars } = this.#options;
    if (horizonBars > windowBars) {
      throw new InputError(
        `BayesRuleAlpha: horizonBars is ${horizonBars}: must be at most windowBars, which is ${windowBars}.`,
      );
    }
    this.name = name;
    this.schedule = schedule;
    this.trust = trust;
    this.warmUpBars = windowBars + 1;
  }

  update(slice: Slice): Insight[] {
    const { symbols, history } = slice;
    const { windowBars, horizonBars, market, marketUp: given, priorObservations } = this.#options;
    if (symbols.length === 0) return [];
    if (market !== undefined && history.barCount(market) === 0) {
      throw new InputError(
        `BayesRuleAlpha: market is "${market}", which has no prices by ${slice.date}. It cannot be a series, which is seen a day late. ` +
          `Put its file among the prices and make it the benchmark, so that it is not traded, or leave market out.`,
      );
    }
    const returns = history.alignedReturns(market === undefined ? symbols : [...symbols, market], windowBars);
    const marketReturns =
      market === undefined ? meanSeries(returns, returns[0].length) : returns[symbols.length];
    const marketMoves = directions(marketReturns, horizonBars);
    const chanceOfRise = (moves: Int8Array, marketMove?: number): Moments => {
      let rises = 0;
      let falls = 0;
      for (let i = 0; i < moves.length; i++) {
        const move = marketMove === undefined || marketMoves[i] === marketMove ? moves[i] : 0;
        rises += +(move > 0);
        falls += +(move < 0);
      }
      // Spans that begin on every day overlap, so `horizonBars` of them count as one.
      return betaPosterior(rises / horizonBars, falls / horizonBars, priorObservations / 2);
    };
    const marketUp = typeof given === "function" ? given(slice) : (given ?? chanceOfRise(marketMoves).mean);

    this.#latest.clear();
    return symbols.map((symbol, index) => {
      const moves = directions(returns[index], horizonBars);
      const [up, down] = [chanceOfRise(moves, 1), chanceOfRise(moves, -1)];
      const chances = { marketUp, upGivenUp: up.mean, upGivenDown: down.mean };
      const result = bayesRule(chances);
      this.#latest.set(symbol, { ...chances, ...result });
      const spread = Math.sqrt(marketUp ** 2 * up.variance + (1 - marketUp) ** 2 * down.variance);
      const confidence = 2 * normalCdf(Math.abs(result.stockUp - 0.5) / spread) - 1;
      return { symbol, score: 2 * result.stockUp - 1, confidence, weight: 1 / symbols.length, horizonBars };
    });
  }

  charts(): Chart[] {
    if (this.#latest.size === 0) return [];
    return [
      {
        kind: "heat-map",
        title: "Chances of a rise",
        caption: `At the last update, over ${this.#options.horizonBars} bars.`,
        unit: "percent",
        centre: 0.5,
        rows: [...this.#latest.keys()],
        columns: ["up | market up", "up | market down", "up", "market up | up"],
        values: [...this.#latest.values()].map((p) => [
          p.upGivenUp,
          p.upGivenDown,
          p.stockUp,
          p.marketUpGivenStockUp,
        ]),
      },
    ];
  }
}

/** The sign of the compounded return over every span of `bars` consecutive days. */
function directions(returns: Float64Array, bars: number): Int8Array {
  const values = new Float64Array(returns.length + 1).fill(1);
  for (let day = 0; day < returns.length; day++) values[day + 1] = values[day] * (1 + returns[day]);
  const moves = new Int8Array(Math.max(values.length - bars, 0));
  for (let day = 0; day < moves.length; day++)
    moves[day] = classifyDirection(values[day + bars] / values[day] - 1);
  return moves;
}
