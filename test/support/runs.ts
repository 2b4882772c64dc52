import { backtest, marketFromArrays, Strategy } from "../../src/index.js";

export const FREE = { feeBps: 0, slippageBps: 0, borrowBps: 0 };

/** A strategy with the given fields. Pass a function where a stage has state, so that each run gets its own. */
export const strategyWith = (fields) =>
  class Tested extends Strategy {
    constructor() {
      super();
      Object.assign(this, typeof fields === "function" ? fields() : fields);
    }
  };

/** A portfolio model that gives the nth of these targets at its nth rebalance, and the last from then on. */
export function scripted(...script) {
  let call = 0;
  return { targets: () => new Map(Object.entries(script[Math.min(call++, script.length - 1)])) };
}

/** A backtest on arrays, with 10,000 in cash, no costs and one rebalance unless told otherwise. */
export const runOn = (prices, fields, options = {}) =>
  backtest(strategyWith({ rebalance: 10_000, ...fields }), {
    market: marketFromArrays(prices),
    cash: 10_000,
    ...FREE,
    ...options,
  });

export const fillsOf = ({ trades }) => trades.map(({ symbol, quantity, price }) => [symbol, quantity, price]);

export const alphaOf = (update, fields = {}) => ({ name: "test", update, ...fields });

/** Columns from bars that are each an open, a high, a low and a close. */
export const barsOf = (...bars) =>
  Object.fromEntries(["open", "high", "low", "close"].map((name, i) => [name, bars.map((bar) => bar[i])]));

/** An `onBar` that places the orders listed under the number of each bar. */
export function ordersOn(script) {
  let bar = 0;
  return () => script[bar++] ?? [];
}
