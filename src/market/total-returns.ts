import { remember } from "../core/remember.js";
import type { Market, Security } from "../data/market.js";

/** The simple total return from one bar's close to another's. */
export function totalReturn(
  { close, factors, actions }: Security,
  from: number,
  to: number,
  fromClose = close[from],
  toClose = close[to],
): number {
  if (actions.length === 0) return toClose / fromClose - 1;
  return (toClose * factors[to]) / (fromClose * factors[from]) - 1;
}

const known = new WeakMap<Market, DailyReturns>();

/** Each symbol's daily returns. Windows overlap, and strategies share them with their baselines, so each is worked out once. */
export class DailyReturns {
  readonly #market: Market;
  readonly #columns: (Float64Array | undefined)[];

  static of(market: Market): DailyReturns {
    return remember(known, market, () => new DailyReturns(market));
  }

  private constructor(market: Market) {
    this.#market = market;
    this.#columns = market.symbols.map(() => undefined);
  }

  /** One for each of the market's days on which the symbol is listed: 0 on the first, and on those with no bar. */
  column(id: number): Float64Array {
    this.#columns[id] ??= listReturns(this.#market.securities[id], this.#market.days.length);
    return this.#columns[id];
  }
}

function listReturns(security: Security, dayCount: number): Float64Array {
  const { barAt, barCount, firstIndex, delistedIndex } = security;
  const pricedDays = barAt?.length ?? barCount;
  const returns = new Float64Array(Math.max(pricedDays, Math.min(delistedIndex, dayCount) - firstIndex));
  for (let day = 1; day < pricedDays; day++) {
    returns[day] = barAt
      ? totalReturn(security, barAt[day - 1], barAt[day])
      : totalReturn(security, day - 1, day);
  }
  return returns;
}
