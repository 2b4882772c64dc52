import { BarOperator } from "./bar-operator.js";
import type { Stretch } from "./signal-day.js";

/**
 * Each symbol's last `bars` values, in a ring of its own. What has not been seen yet is NaN, so a window that is
 * not full is unknown like any other that holds a NaN. The rings are interleaved, so that the values that a stretch of
 * symbols has on one day lie side by side.
 */
export class Windows {
  readonly values: Float64Array;

  constructor(
    readonly symbols: number,
    readonly bars: number,
  ) {
    this.values = new Float64Array(symbols * bars).fill(Number.NaN);
  }

  /** A symbol's value of this step is at its id, counted from here. It takes the place of the oldest. */
  row(step: number): number {
    return (step % this.bars) * this.symbols;
  }

  restate(id: number, scale: number, shift: number): void {
    const { values, symbols } = this;
    for (let at = id; at < values.length; at += symbols) values[at] = values[at] * scale + shift;
  }
}

/** A step over one input's window. */
export abstract class WindowOperator extends BarOperator {
  protected readonly windows: Windows;

  constructor(symbols: number, bars: number) {
    super();
    this.windows = new Windows(symbols, bars);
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

  constructor(symbols: number, bars: number, sign: 1 | -1) {
    super(symbols, bars);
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

  constructor(symbols: number, bars: number, reduce: (window: Float64Array) => number) {
    super(symbols, bars);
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

/** True on a bar on which the first input is above the second, and was not on the bar before. */
export class Crossing extends BarOperator {
  /** By symbol id, how far it was above. Only the sign matters, so it needs no restating. */
  readonly #before: Float64Array;

  constructor(symbols: number) {
    super();
    this.#before = new Float64Array(symbols).fill(Number.NaN);
  }

  protected advance(output: Float64Array, { start, end }: Stretch, a: Float64Array, b: Float64Array): void {
    const before = this.#before;
    for (let id = start; id < end; id++) {
      const gap = a[id] - b[id];
      const product = gap * before[id];
      // Testing first for no change of side is faster, since it is nearly always so.
      if (product > 0) output[id] = 0;
      else output[id] = Number.isNaN(product) ? Number.NaN : +(gap > 0 && before[id] <= 0);
      before[id] = gap;
    }
  }
}
