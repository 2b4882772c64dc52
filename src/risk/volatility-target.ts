import { type Account, committedWeight } from "../account/account.js";
import { count, fraction, parseOptions } from "../core/options.js";
import type { RiskContext, RiskModel, Targets } from "../engine/strategy/stages.js";
import type { History } from "../market/history.js";
import { deviation, sum } from "../math/statistics.js";

export interface VolatilityTargetOptions {
  /** Annual. Default 0.1. */
  readonly volatility?: number;
  /** The returns that volatility is measured on. Default 63. */
  readonly windowBars?: number;
  /** Between rebalances it trades only when the exposure is off by more than this share. Default 0.1. */
  readonly tolerance?: number;
}

const shape = {
  volatility: fraction.positive().default(0.1),
  windowBars: count(2).default(63),
  tolerance: fraction.default(0.1),
};

/** Scales all positions to a target volatility, with the rest in cash. It goes above the portfolio model's size only with leverage. */
export class VolatilityTarget implements RiskModel {
  readonly warmUpBars: number;
  readonly #options: Required<VolatilityTargetOptions>;
  /** The positions' size, as a share of what the portfolio model asked for. */
  #exposure = 1;

  constructor(options?: VolatilityTargetOptions) {
    this.#options = parseOptions("VolatilityTarget", shape, options);
    this.warmUpBars = this.#options.windowBars + 1;
  }

  adjust({ slice, account, targets, isRebalance, barsPerYear }: RiskContext): Targets {
    if (isRebalance) this.#exposure = 1;
    const weights = new Map([
      ...account.symbols.map((symbol) => [symbol, committedWeight(account, symbol)] as const),
      ...targets,
    ]);
    const volatility =
      dailyVolatility(weights, slice.history, this.#options.windowBars) * Math.sqrt(barsPerYear);
    const room = findRoom([...weights.values()], account);
    // Targets that the account cannot hold are left for the engine to refuse.
    const allowed = isRebalance ? Math.max(room, 1) : room;
    const largest = account.canBorrow ? allowed : Math.min(allowed, 1 / this.#exposure);
    const scale = Math.min(this.#options.volatility / volatility, largest);
    if (scale === Infinity || !(Math.abs(scale - 1) > (isRebalance ? 0 : this.#options.tolerance)))
      return new Map();
    this.#exposure *= scale;
    return new Map([...weights].map(([symbol, weight]) => [symbol, weight * scale]));
  }
}

/** The factor by which the weights can grow within the account's limits. */
function findRoom(weights: readonly number[], { maxGross, canBorrow }: Account): number {
  const grossRoom = maxGross / sum(weights.map(Math.abs));
  return canBorrow ? grossRoom : Math.min(grossRoom, 1 / Math.max(sum(weights), 0));
}

/** Of today's weights on past returns. Before a young symbol's first bar, the others stand in for it. */
function dailyVolatility(weights: Targets, history: History, windowBars: number): number {
  const returns = new Float64Array(windowBars);
  const covered = new Float64Array(windowBars);
  const seasoned = [...weights.keys()].filter((symbol) => history.barCount(symbol) > windowBars);
  const windows = history.alignedViews(seasoned, windowBars);
  const add = (weight: number, window: Float64Array): void => {
    const first = windowBars - window.length;
    for (let i = 0; i < window.length; i++) returns[first + i] += weight * window[i];
    if (first < windowBars) covered[first] += Math.abs(weight);
  };
  // The seasoned symbols share one call, and come in the same order.
  let next = 0;
  for (const [symbol, weight] of weights) {
    add(weight, symbol === seasoned[next] ? windows[next++] : history.alignedViews([symbol], windowBars)[0]);
  }
  for (let day = 1; day < windowBars; day++) covered[day] += covered[day - 1];
  const gross = covered[windowBars - 1];
  return deviation(returns.map((value, day) => (value * gross) / covered[day]).filter(Number.isFinite));
}
