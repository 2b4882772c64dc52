import { mean } from "../../math/statistics.js";

/**
 * Each rank's quantile, from 0, as pandas' `qcut` gives it. Equal values stay together, and the lowest and the highest
 * are always at the ends, so that a signal that is only true or false has a bottom and a top. `undefined` if all are equal.
 */
export function assignQuantiles(ranks: Float64Array, quantiles: number): Uint8Array | undefined {
  let lowest = 0;
  let highest = 0;
  for (let i = 0; i < ranks.length; i++) {
    if (ranks[i] < lowest) lowest = ranks[i];
    if (ranks[i] > highest) highest = ranks[i];
  }
  if (lowest === highest) return undefined;
  const assigned = new Uint8Array(ranks.length);
  for (let i = 0; i < ranks.length; i++) {
    if (ranks[i] === highest) assigned[i] = quantiles - 1;
    else if (ranks[i] > lowest) assigned[i] = Math.ceil(((ranks[i] + 1) * quantiles) / 2 - 1e-9) - 1;
  }
  return assigned;
}

/** The mean return of each quantile, averaged over updates. */
export class QuantileReturns {
  readonly #sums: Float64Array;
  readonly #counts: Float64Array;
  /** These two have a last entry for all the quantiles together. */
  readonly #totals: Float64Array;
  readonly #updates: Float64Array;

  constructor(quantiles: number) {
    this.#sums = new Float64Array(quantiles);
    this.#counts = new Float64Array(quantiles);
    this.#totals = new Float64Array(quantiles + 1);
    this.#updates = new Float64Array(quantiles + 1);
  }

  /** Returns this update's spread: the top quantile's return less the bottom's. */
  add(assigned: Uint8Array, returns: Float64Array): number {
    const sums = this.#sums.fill(0);
    const counts = this.#counts.fill(0);
    for (let i = 0; i < returns.length; i++) {
      if (Number.isNaN(returns[i])) continue;
      sums[assigned[i]] += returns[i];
      counts[assigned[i]]++;
    }
    const top = sums.length - 1;
    for (let quantile = 0; quantile <= top; quantile++)
      this.#count(quantile, sums[quantile] / counts[quantile]);
    this.#count(top + 1, mean(sums) / mean(counts));
    return sums[top] / counts[top] - sums[0] / counts[0];
  }

  /** For each quantile, the lowest first, and then for all symbols. */
  means(): number[] {
    return Array.from(this.#totals, (total, at) => total / this.#updates[at]);
  }

  #count(at: number, value: number): void {
    if (Number.isNaN(value)) return;
    this.#totals[at] += value;
    this.#updates[at]++;
  }
}

/** Who was in one quantile at each update. */
export class Membership {
  readonly #quantile: number;
  readonly #ids: number[] = [];
  readonly #starts = [0];

  constructor(quantile: number) {
    this.#quantile = quantile;
  }

  add(ids: Int32Array, assigned: Uint8Array): void {
    for (let i = 0; i < ids.length; i++) if (assigned[i] === this.#quantile) this.#ids.push(ids[i]);
    this.#starts.push(this.#ids.length);
  }

  /** The mean share of its members that were not in it `lag` updates before, over the first `updates`. */
  measureTurnover(lag: number, updates: number, symbolCount: number): number {
    const ids = this.#ids;
    const starts = this.#starts;
    const heldBefore = new Int32Array(symbolCount);
    let total = 0;
    for (let update = lag; update < updates; update++) {
      for (let at = starts[update - lag]; at < starts[update - lag + 1]; at++) heldBefore[ids[at]] = update;
      let joined = 0;
      for (let at = starts[update]; at < starts[update + 1]; at++)
        joined += +(heldBefore[ids[at]] !== update);
      total += joined / (starts[update + 1] - starts[update]);
    }
    return total / Math.max(updates - lag, 0);
  }
}
