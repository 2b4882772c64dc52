import { remember } from "../core/remember.js";
import type { Security } from "../data/market.js";

/** Each bar's extremes. They always enclose its open and close. */
export interface BarRanges {
  readonly high: Float64Array;
  readonly low: Float64Array;
}

const known = new WeakMap<Security, BarRanges>();

/** The data's own columns, where it has them and they are consistent. Without opens, a bar is only its close. */
export function findRanges(security: Security): BarRanges {
  return remember(known, security, computeRanges);
}

function computeRanges({ open, close, high = close, low = close }: Security): BarRanges {
  return open
    ? { high: enclose(high, open, close, 1), low: enclose(low, open, close, -1) }
    : { high: close, low: close };
}

function enclose(
  extremes: Float64Array,
  open: Float64Array,
  close: Float64Array,
  side: number,
): Float64Array {
  let enclosing = extremes;
  for (let bar = 0; bar < close.length; bar++) {
    const furthest = Math.max(side * open[bar], side * close[bar]);
    if (side * extremes[bar] >= furthest) continue;
    if (enclosing === extremes) enclosing = extremes.slice();
    enclosing[bar] = side * furthest;
  }
  return enclosing;
}
