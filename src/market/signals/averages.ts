import { gainShare, smooth } from "../smoothing.js";
import type { Operator } from "./expression.js";
import type { SignalDay } from "./signal-day.js";

// Both pass over an unknown value: the result is unknown on that day, and the average carries on afterwards.

export class ExponentialAverage implements Operator {
  readonly #bars: number;
  readonly #rate: number;
  readonly #averages: Float64Array;
  readonly #seen: Int32Array;

  constructor(symbols: number, bars: number, rate: number) {
    this.#bars = bars;
    this.#rate = rate;
    this.#averages = new Float64Array(symbols);
    this.#seen = new Int32Array(symbols);
  }

  update(output: Float64Array, [input]: readonly Float64Array[], { traded, tradedCount }: SignalDay): void {
    const averages = this.#averages;
    const seen = this.#seen;
    for (let i = 0; i < tradedCount; i++) {
      const id = traded[i];
      output[id] = Number.NaN;
      if (Number.isNaN(input[id])) continue;
      averages[id] = smooth(averages[id], input[id], seen[id]++, this.#bars, this.#rate);
      if (seen[id] >= this.#bars) output[id] = averages[id];
    }
  }

  restate(id: number, scale: number, shift: number): void {
    if (this.#seen[id] > 0) this.#averages[id] = this.#averages[id] * scale + shift;
  }
}

export class RelativeStrength implements Operator {
  readonly #bars: number;
  readonly #latest: Float64Array;
  readonly #gains: Float64Array;
  readonly #movements: Float64Array;
  readonly #seen: Int32Array;

  constructor(symbols: number, bars: number) {
    this.#bars = bars;
    this.#latest = new Float64Array(symbols).fill(Number.NaN);
    this.#gains = new Float64Array(symbols);
    this.#movements = new Float64Array(symbols);
    this.#seen = new Int32Array(symbols);
  }

  update(output: Float64Array, [input]: readonly Float64Array[], { traded, tradedCount }: SignalDay): void {
    const bars = this.#bars;
    const rate = 1 / bars;
    const latest = this.#latest;
    const gains = this.#gains;
    const movements = this.#movements;
    const seen = this.#seen;
    for (let i = 0; i < tradedCount; i++) {
      const id = traded[i];
      const change = input[id] - latest[id];
      output[id] = Number.NaN;
      if (!Number.isNaN(input[id])) latest[id] = input[id];
      if (Number.isNaN(change)) continue;
      const size = Math.abs(change);
      gains[id] = smooth(gains[id], (size + change) / 2, seen[id], bars, rate);
      movements[id] = smooth(movements[id], size, seen[id]++, bars, rate);
      if (seen[id] >= bars) output[id] = 100 * gainShare(gains[id], movements[id]);
    }
  }

  restate(id: number, scale: number, shift: number): void {
    this.#latest[id] = this.#latest[id] * scale + shift;
    this.#gains[id] *= scale;
    this.#movements[id] *= scale;
  }
}
