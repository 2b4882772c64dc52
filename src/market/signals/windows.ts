import { BarOperator } from "./bar-operator.js";
import type { Stretch } from "./signal-day.js";
import { allocateFilled, type SignalMemory } from "./signal-memory.js";

/**
 * Each symbol's last `bars` values, in a ring of its own. What has not been seen yet is NaN, so a window that is
 * not full is unknown like any other that holds a NaN. The rings are interleaved, so that the values that a stretch of
 * symbols has on one day lie side by side.
 */
export class Windows {
  readonly address: number;
  #values: Float64Array = new Float64Array(0);

  constructor(
    readonly memory: SignalMemory,
    readonly symbols: number,
    readonly bars: number,
  ) {
    this.address = allocateFilled(memory, symbols * bars, Number.NaN);
  }

  /** The view is empty, and so is made again, after the memory has grown. */
  get values(): Float64Array {
    if (this.#values.length === 0) this.#values = this.memory.f64(this.address, this.symbols * this.bars);
    return this.#values;
  }

  /** A symbol's value of this step is at its id, counted from here. It takes the place of the oldest. */
  row(step: number): number {
    return (step % this.bars) * this.symbols;
  }

  restate(id: number, scale: number, shift: number): void {
    this.memory.run.restateRing(this.address, this.symbols, this.bars, id, scale, shift);
  }
}

/** A step over one input's window. */
export abstract class WindowOperator extends BarOperator {
  protected readonly windows: Windows;

  constructor(memory: SignalMemory, symbols: number, bars: number) {
    super();
    this.windows = new Windows(memory, symbols, bars);
  }

  restate(id: number, scale: number, shift: number): void {
    this.windows.restate(id, scale, shift);
  }
}

export class Lag extends WindowOperator {
  protected advance(output: Float64Array, { start, end, step }: Stretch, input: Float64Array): void {
    const { values } = this.windows;
    const row = this.windows.row(step);
    for (let id = start; id < end; id++) {
      output[id] = values[row + id];
      values[row + id] = input[id];
    }
  }
}

/**
 * The highest value, or with a `sign` of −1 the lowest, by van Herk's method. When a ring comes round, each place
 * takes the extreme from there to the end. A window is then one of those and the values that have come since.
 */
export class Extreme extends WindowOperator {
  readonly #sign: number;
  readonly #sinceTurn: Float64Array;

  constructor(memory: SignalMemory, symbols: number, bars: number, sign: 1 | -1) {
    super(memory, symbols, bars);
    this.#sign = sign;
    this.#sinceTurn = new Float64Array(symbols).fill(-Infinity);
  }

  protected advance(output: Float64Array, { start, end, step }: Stretch, input: Float64Array): void {
    const { values, symbols } = this.windows;
    const sign = this.#sign;
    const sinceTurn = this.#sinceTurn;
    const row = this.windows.row(step);
    const oldest = this.windows.row(step + 1);
    for (let id = start; id < end; id++) {
      values[row + id] = sign * input[id];
      sinceTurn[id] = oldest === 0 ? -Infinity : Math.max(sinceTurn[id], values[row + id]);
    }
    for (let earlier = row - symbols; oldest === 0 && earlier >= 0; earlier -= symbols) {
      for (let at = earlier + start; at < earlier + end; at++)
        values[at] = Math.max(values[at], values[at + symbols]);
    }
    for (let id = start; id < end; id++) output[id] = sign * Math.max(sinceTurn[id], values[oldest + id]);
  }

  override restate(id: number, scale: number, shift: number): void {
    super.restate(id, scale, this.#sign * shift);
    this.#sinceTurn[id] = this.#sinceTurn[id] * scale + this.#sign * shift;
  }
}

/** Any function of a window that holds no NaN. It is handed a copy, oldest first. */
export class Reduction extends WindowOperator {
  readonly #reduce: (window: Float64Array) => number;
  readonly #window: Float64Array;

  constructor(memory: SignalMemory, symbols: number, bars: number, reduce: (window: Float64Array) => number) {
    super(memory, symbols, bars);
    this.#reduce = reduce;
    this.#window = new Float64Array(bars);
  }

  protected advance(output: Float64Array, { start, end, step }: Stretch, input: Float64Array): void {
    const { values, bars, symbols } = this.windows;
    const window = this.#window;
    const row = this.windows.row(step);
    for (let id = start; id < end; id++) {
      values[row + id] = input[id];
      let bar = 0;
      for (let at = row + id + symbols; bar < bars; bar++, at += symbols) {
        window[bar] = values[at < values.length ? at : at - values.length];
        if (Number.isNaN(window[bar])) break;
      }
      output[id] = bar < bars ? Number.NaN : this.#reduce(window);
    }
  }
}

/** The rank of the last value in its window, from −1 to 1. */
export function rankLast(window: Float64Array): number {
  const last = window[window.length - 1];
  let lead = 0;
  for (let bar = 0; bar < window.length; bar++) lead += +(last > window[bar]) - +(last < window[bar]);
  return lead / Math.max(window.length - 1, 1);
}
