import type { AlphaAttribution } from "../../engine/strategy/attribution.js";
import type { PortfolioSetting } from "../../engine/strategy/stages.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import type { History } from "../../market/history.js";
import type { Evidence } from "./confidence.js";
import type { InsightView } from "./view.js";
import { buildViewPortfolio, type ViewPortfolio } from "./view-portfolio.js";

/** The scatter of payoffs starts at what the risk model predicts, with the weight of this many outcomes. */
const PRIOR_BETS = 4;

/** Views of one day and horizon, waiting for their outcome. */
interface OpenBet {
  readonly views: readonly InsightView[];
  readonly bet: ViewPortfolio;
  readonly symbols: readonly string[];
  /** In `History.tradingDays`. */
  readonly madeAt: number;
  readonly bars: number;
  readonly years: number;
  /** The variance of its payoff, plus twice the covariance with each earlier bet that it overlaps. */
  readonly variance: number;
}

const SUMS = [
  "bets",
  "expectedPayoff",
  "payoff",
  "squaredPayoff",
  "variance",
  "breadth",
  "calls",
  "hits",
  "xx",
  "xy",
  "yy",
] as const;

export type RecordSummary = Pick<
  AlphaAttribution,
  "recordSize" | "hitRate" | "informationCoefficient" | "slope"
>;

/**
 * One alpha's record. Each set of views is scored as the bet that it calls for, from the next open to the open
 * after its horizon. Payoff ÷ expectedPayoff is then the generalised least-squares slope of realised on predicted
 * surprise, so correlated assets count once, and the variance of the summed payoffs allows for overlap.
 */
export class TrackRecord {
  readonly #halfLifeBars: number;
  readonly #sums = Object.fromEntries(SUMS.map((name) => [name, 0])) as Record<(typeof SUMS)[number], number>;
  #open: OpenBet[] = [];
  #now = 0;

  constructor(halfLifeBars: number) {
    this.#halfLifeBars = halfLifeBars;
  }

  /** Takes in today's independent views of one horizon. */
  add(
    views: readonly InsightView[],
    equilibrium: Equilibrium,
    { slice, barsPerYear }: PortfolioSetting,
  ): void {
    const bet = buildViewPortfolio(views, equilibrium);
    if (!(bet.expectedPayoff > 0)) return;
    const madeAt = slice.history.tradingDays;
    const bars = views[0].insight.horizonBars;
    const exposures = equilibrium.covariance.times(bet.weights);
    let overlapping = 0;
    for (const earlier of this.#open) {
      const sharedBars = Math.min(earlier.madeAt + earlier.bars - madeAt, bars);
      if (sharedBars <= 0) continue;
      for (let i = 0; i < earlier.symbols.length; i++) {
        const position =
          earlier.symbols === equilibrium.symbols ? i : equilibrium.positions.get(earlier.symbols[i]);
        if (position !== undefined) overlapping += sharedBars * earlier.bet.weights[i] * exposures[position];
      }
    }
    const variance = (bars * bet.expectedPayoff + 2 * overlapping) / barsPerYear;
    this.#open.push({
      views,
      bet,
      symbols: equilibrium.symbols,
      madeAt,
      bars,
      years: bars / barsPerYear,
      variance,
    });
  }

  /** Lets the record fade up to today, and scores the bets whose outcome is now known. */
  advance(history: History): void {
    const now = history.tradingDays;
    const kept = this.#remembered(now - this.#now);
    for (const name of SUMS) this.#sums[name] *= kept;
    this.#now = now;
    const age = ({ madeAt, bars }: OpenBet): number => now - (madeAt + bars + 1);
    for (const open of this.#open)
      if (age(open) >= 0) this.#score(open, history, this.#remembered(age(open)));
    this.#open = this.#open.filter((open) => age(open) < 0);
  }

  get evidence(): Evidence {
    const { bets, expectedPayoff, payoff, squaredPayoff } = this.#sums;
    if (!(expectedPayoff > 0)) return { slope: 0, precision: 0 };
    const slope = payoff / expectedPayoff;
    // Real payoffs are often wider than the risk model says. They are never taken to be narrower.
    const dispersion = Math.max(
      (squaredPayoff - slope * payoff + PRIOR_BETS) / (Math.max(bets - 1, 0) + PRIOR_BETS),
      1,
    );
    return { slope, precision: (expectedPayoff * this.#independence) / dispersion };
  }

  get summary(): RecordSummary {
    const { expectedPayoff, payoff, breadth, calls, hits, xx, xy, yy } = this.#sums;
    if (!(expectedPayoff > 0 && yy > 0))
      return { recordSize: 0, hitRate: null, informationCoefficient: null, slope: null };
    return {
      recordSize: breadth * this.#independence,
      hitRate: hits / calls,
      informationCoefficient: xy / Math.sqrt(xx * yy),
      slope: payoff / expectedPayoff,
    };
  }

  /** 1 for bets that never overlap, and about 1/21 for the same 21-bar bet made daily. */
  get #independence(): number {
    return this.#sums.expectedPayoff / Math.max(this.#sums.variance, this.#sums.expectedPayoff);
  }

  #remembered(bars: number): number {
    return 0.5 ** (bars / this.#halfLifeBars);
  }

  #score({ views, bet, madeAt, bars, years, variance }: OpenBet, history: History, weight: number): void {
    const sums = this.#sums;
    const earned = (symbol: string): number | undefined =>
      history.holdingReturn(symbol, this.#now - madeAt, bars);
    let payoff = 0;
    views.forEach((view, i) => {
      const { symbol, versus } = view.insight;
      const long = earned(symbol);
      const short = versus === undefined ? 0 : earned(versus);
      if (long === undefined || short === undefined) return;
      const risk = Math.sqrt(view.variance * years);
      const predicted = (view.surprise * years) / risk;
      const realised = (long - short - view.implied * years) / risk;
      payoff += bet.stakes[i] * realised * risk;
      if (predicted === 0) return;
      sums.calls += weight;
      if (predicted * realised > 0) sums.hits += weight;
      sums.xx += weight * predicted * predicted;
      sums.xy += weight * predicted * realised;
      sums.yy += weight * realised * realised;
    });
    sums.bets += weight;
    sums.expectedPayoff += weight * bet.expectedPayoff * years;
    sums.payoff += weight * payoff;
    sums.squaredPayoff += (weight * payoff * payoff) / (bet.expectedPayoff * years);
    sums.variance += weight * variance;
    sums.breadth += weight * bet.breadth;
  }
}
