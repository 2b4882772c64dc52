import { sum } from "../math/statistics.js";
import type { History } from "./history.js";

export const NO_CAPS = "no symbol had a market cap, so equal weights stood in for the market's";
const MISSING_CAPS = "a symbol with no market cap yet was given the smallest known one";
const ESTIMATED_CAPS = "a market cap was an estimate, from a share count published later";

export interface MarketWeights {
  /** In the order of the symbols. They add up to 1. */
  readonly weights: Float64Array;
  /** What stood in for caps that were not known. */
  readonly notes: readonly string[];
}

/** Weights in proportion to the caps known today. */
export function capWeights(history: History, symbols: readonly string[]): MarketWeights {
  const caps = symbols.map((symbol) => history.marketCap(symbol));
  const smallest = caps.reduce((least: number, cap) => Math.min(least, cap ?? Infinity), Infinity);
  const notes: string[] = [];
  if (caps.includes(undefined)) notes.push(smallest === Infinity ? NO_CAPS : MISSING_CAPS);
  if (symbols.some((symbol) => history.isCapEstimated(symbol))) notes.push(ESTIMATED_CAPS);
  const filled = Float64Array.from(caps, (cap) => (smallest === Infinity ? 1 : (cap ?? smallest)));
  const total = sum(filled);
  return { weights: filled.map((cap) => cap / total), notes };
}
