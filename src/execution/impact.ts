import { InputError } from "../core/errors.js";
import { splitsUpTo } from "../data/adjustment.js";
import type { Security } from "../data/market.js";

const WINDOW_BARS = 21;
/** The law is fitted to small trades. This bound keeps the price of an absurd one above zero. */
const LARGEST_IMPACT = 0.5;

/**
 * The square-root law: coefficient × daily volatility × √(shares ÷ daily volume), as a fraction of the price.
 * Volatility and volume are those of the 21 bars before the fill.
 */
export function squareRootImpact(
  security: Security,
  bar: number,
  quantity: number,
  coefficient: number,
): number {
  const { symbol, close, factors, volume, actions } = security;
  if (!volume) throw new InputError(`Market impact needs volumes, and the data has none for ${symbol}.`);
  const start = Math.max(bar - WINDOW_BARS, 0);
  const splitsNow = splitsUpTo(actions, bar);
  let shares = 0;
  let squares = 0;
  for (let i = start; i < bar; i++) {
    shares += (volume[i] * splitsNow) / splitsUpTo(actions, i);
    if (i > 0) squares += Math.log((close[i] * factors[i]) / (close[i - 1] * factors[i - 1])) ** 2;
  }
  if (shares === 0) return LARGEST_IMPACT;
  const volatility = Math.sqrt(squares / (bar - start));
  return Math.min(
    coefficient * volatility * Math.sqrt((Math.abs(quantity) * (bar - start)) / shares),
    LARGEST_IMPACT,
  );
}
