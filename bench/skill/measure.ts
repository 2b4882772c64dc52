import {
  type AlphaModel,
  type BacktestResult,
  backtest,
  type History,
  MarketCap,
  type PortfolioModel,
  type RunOptions,
  type Schedule,
  Strategy,
} from "credence";
import { simpleReturns } from "../../src/analytics/metrics.js";
import { deviation, mean, sum } from "../../src/math/statistics.js";

export function runWith(
  alphas: readonly AlphaModel[],
  portfolio: PortfolioModel,
  options: RunOptions,
  rebalance: Schedule = "monthly",
): Promise<BacktestResult> {
  class Measured extends Strategy {
    readonly alphas = alphas;
    readonly portfolio = portfolio;
    readonly rebalance = rebalance;
  }
  return backtest(Measured, options);
}

/** The simplest rival: max(0, cap weight + 3 × score ÷ N), scaled to add up to 1. */
export const PLAIN_TILT: PortfolioModel = {
  warmUpBars: 253,
  keepsHalted: true,
  targets(context) {
    const scores = new Map(context.insights.map(({ symbol, score }) => [symbol, score]));
    const caps = [...new MarketCap().targets(context)];
    const tilted = caps.map(([symbol, weight]) =>
      Math.max(0, weight + (3 * (scores.get(symbol) ?? 0)) / caps.length),
    );
    const total = sum(tilted);
    return new Map(caps.map(([symbol], i) => [symbol, tilted[i] / total]));
  },
};

/** Annual figures, against the same portfolio model with no views. */
export interface Active {
  readonly gain: number;
  readonly trackingError: number;
  readonly ratio: number;
  readonly extraCosts: number;
  readonly turnover: number;
}

/** From the run's day number `firstDay` on. */
export function measureActive(result: BacktestResult, neutral: BacktestResult, firstDay = 0): Active {
  const base = simpleReturns(neutral.equity);
  const active = simpleReturns(result.equity)
    .map((value, day) => value - base[day])
    .subarray(firstDay);
  const drag = ({ costs, equity }: BacktestResult): number =>
    252 * mean(costs.map((paid, day) => paid / equity[day]).subarray(firstDay));
  const [gain, trackingError] = [252 * mean(active), Math.sqrt(252) * deviation(active)];
  return {
    gain,
    trackingError,
    ratio: gain / trackingError || 0,
    extraCosts: drag(result) - drag(neutral),
    turnover: result.metrics.turnover ?? 0,
  };
}

export function average(results: readonly Active[]): Active {
  const keys = Object.keys(results[0]) as (keyof Active)[];
  return Object.fromEntries(
    keys.map((key) => [key, mean(results.map((result) => result[key]))]),
  ) as unknown as Active;
}

/** An alpha whose scores are the ranks of a value, from −1 to 1. */
export function ranking(value: (history: History, symbol: string) => number, name = "ranking"): AlphaModel {
  return {
    name,
    warmUpBars: 253,
    update({ symbols, history }) {
      const sorted = symbols
        .map((symbol) => ({ symbol, value: value(history, symbol) }))
        .sort((a, b) => a.value - b.value);
      return sorted.map(({ symbol }, rank) => ({ symbol, score: (2 * rank + 1) / sorted.length - 1 }));
    },
  };
}
