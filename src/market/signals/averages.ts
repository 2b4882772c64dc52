import { gainShare, smooth } from "../smoothing.js";
import { BarOperator } from "./bar-operator.js";
import type { Stretch } from "./signal-day.js";

// Both pass over an unknown value: the result is unknown on that day, and the average carries on afterwards.

export class ExponentialAverage extends BarOperator {
  readonly #bars: number;
  readonly #rate: number;
  readonly #averages: Float64Array;
  readonly #seen: Int32Array;

  constructor(symbols: number, bars: number, rate: number) {
    super();
    this.#bars = bars;
    this.#rate = rate;
    this.#averages = new Float64Array(symbols);
    this.#seen = new Int32Array(symbols);
  }

  protected advance(output: Float64Array, { start, end }: Stretch, input: Float64Array): void {
    const bars = this.#bars;
    const rate = this.#rate;
    const averages = this.#averages;
    const seen = this.#seen;
    for (let id = start; id < end; id++) {
      const value = input[id];
      if (Number.isNaN(value)) {
        output[id] = Number.NaN;
        continue;
      }
      const before = seen[id]++;
      const average = smooth(averages[id], value, before, bars, rate);
      averages[id] = average;
      output[id] = before + 1 < bars ? Number.NaN : average;
    }
  }

  restate(id: number, scale: number, shift: number): void {
    if (this.#seen[id] > 0) this.#averages[id] = this.#averages[id] * scale + shift;
  }
}

export class RelativeStrength extends BarOperator {
  readonly #bars: number;
  readonly #latest: Float64Array;
  readonly #gains: Float64Array;
  readonly #movements: Float64Array;
  readonly #seen: Int32Array;

  constructor(symbols: number, bars: number) {
    super();
    this.#bars = bars;
    this.#latest = new Float64Array(symbols).fill(Number.NaN);
    this.#gains = new Float64Array(symbols);
    this.#movements = new Float64Array(symbols);
    this.#seen = new Int32Array(symbols);
  }

  protected advance(output: Float64Array, { start, end }: Stretch, input: Float64Array): void {
    const bars = this.#bars;
    const rate = 1 / bars;
    const latest = this.#latest;
    const gains = this.#gains;
    const movements = this.#movements;
    const seen = this.#seen;
    for (let id = start; id < end; id++) {
      const value = input[id];
      const change = value - latest[id];
      if (Number.isNaN(change)) {
        output[id] = Number.NaN;
        if (!Number.isNaN(value)) latest[id] = value;
        continue;
      }
      const size = Math.abs(change);
      const before = seen[id]++;
      const gain = smooth(gains[id], (size + change) * 0.5, before, bars, rate);
      const movement = smooth(movements[id], size, before, bars, rate);
      latest[id] = value;
      gains[id] = gain;
      movements[id] = movement;
      output[id] = before + 1 < bars ? Number.NaN : 100 * gainShare(gain, movement);
    }
  }

  restate(id: number, scale: number, shift: number): void {
    this.#latest[id] = this.#latest[id] * scale + shift;
    this.#gains[id] *= scale;
    this.#movements[id] *= scale;
  }
}
