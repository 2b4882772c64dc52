import type { Security } from "../data/market.js";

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

const known = new WeakMap<Security, Float64Array>();

/**
 * A return for each of the market's days from the security's first bar to its last: 0 on the first, and while it is
 * halted. Windows overlap, and strategies share them with their baselines, so each is worked out once.
 */
export function dailyReturns(security: Security): Float64Array {
  let returns = known.get(security);
  if (returns) return returns;
  const { barAt, barCount } = security;
  returns = new Float64Array(barAt?.length ?? barCount);
  for (let day = 1; day < returns.length; day++) {
    returns[day] = barAt
      ? totalReturn(security, barAt[day - 1], barAt[day])
      : totalReturn(security, day - 1, day);
  }
  known.set(security, returns);
  return returns;
}
