import { actionsUpTo, splitsUpTo } from "../data/adjustment.js";
import type { Security } from "../data/market.js";
import { newVector } from "../math/linalg/vector.js";

/** A copy of the prices from `start` up to `end`, in the terms of the last. Factors change only at corporate actions. */
export function adjustPrices(
  prices: Float64Array,
  { factors, actions }: Security,
  start: number,
  end: number,
): Float64Array {
  const window = newVector(end - start);
  window.set(prices.subarray(start, end));
  for (let next = actionsUpTo(actions, end - 1) - 1; next >= 0 && actions[next].bar > start; next--) {
    const { bar: until } = actions[next];
    const ratio = factors[until - 1] / factors[end - 1];
    const from = next > 0 ? Math.max(actions[next - 1].bar, start) : start;
    for (let i = from - start; i < until - start; i++) window[i] *= ratio;
  }
  return window;
}

/** The same for volumes, in the shares of the last bar. They are 0 where the data has none. */
export function adjustVolumes({ volume, actions }: Security, start: number, end: number): Float64Array {
  const window = volume ? volume.slice(start, end) : new Float64Array(end - start);
  for (const { bar, split } of actions.slice(actionsUpTo(actions, start), actionsUpTo(actions, end - 1))) {
    for (let i = 0; i < bar - start; i++) window[i] *= split;
  }
  return window;
}

/** The sum of adjusted close × adjusted volume over the same bars, with no copy of either. */
export function sumTradedValue(
  { close, volume, factors, actions }: Security,
  start: number,
  end: number,
): number {
  const last = end - 1;
  if (!volume || last < 0) return 0;
  let total = 0;
  if (actionsUpTo(actions, start) === actionsUpTo(actions, last)) {
    for (let bar = start; bar <= last; bar++) total += close[bar] * volume[bar];
    return total;
  }
  for (let bar = start; bar <= last; bar++) {
    total += (close[bar] * factors[bar] * volume[bar]) / splitsUpTo(actions, bar);
  }
  return (total * splitsUpTo(actions, last)) / factors[last];
}
