import { History } from "../../src/market/history.js";

/** What the engine would hand to `alpha` at a calendar index; by default the last. */
export function sliceFor(alpha, market, index = market.days.length - 1) {
  const history = new History(market, index);
  const isReady = (symbol) =>
    history.barCount(symbol) >= alpha.warmUpBars && history.barDates(symbol, 1)[0] === market.dates[index];
  return { date: market.dates[index], symbols: market.symbols.filter(isReady), history, seed: 1, log() {} };
}

export const updateAt = (alpha, market, index) => alpha.update(sliceFor(alpha, market, index));

/** Closes that start at 100 and have these log returns. */
export function closesFrom(logReturns) {
  const closes = [100];
  for (const value of logReturns) closes.push(closes.at(-1) * Math.exp(value));
  return closes;
}
