import { actionsUpTo } from "../data/adjustment.js";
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
  // From one action to the next, all bars are adjusted alike.
  for (let until = end, next = actionsUpTo(actions, last) - 1, splits = 1; until > start; next--) {
    const from = next >= 0 ? Math.max(actions[next].bar, start) : start;
    let part = 0;
    for (let bar = from; bar < until; bar++) part += close[bar] * volume[bar];
    total += until === end ? part : (part * splits * factors[from]) / factors[last];
    if (next >= 0) splits *= actions[next].split;
    until = from;
  }
  return total;
}
