import type { Operator } from "./expression.js";
import type { SignalDay } from "./signal-day.js";

/**
 * Each symbol's last `bars` values, in a ring of its own. What has not been seen yet is NaN, so a window that is
 * not full is unknown like any other that holds a NaN. The rings mostly turn together, so they are interleaved: a
 * value is at its place in the ring × `symbols` + its id, and a day's values lie side by side.
 */
export class Windows {
  readonly values: Float64Array;
  /** By symbol id, the place in its ring of the oldest value. */
  readonly oldest: Int32Array;

  constructor(
    readonly symbols: number,
    readonly bars: number,
  ) {
    this.values = new Float64Array(symbols * bars).fill(Number.NaN);
    this.oldest = new Int32Array(symbols);
  }

  /** Returns the value that leaves the window. */
  push(id: number, value: number): number {
    const slot = this.oldest[id];
    const at = slot * this.symbols + id;
    const left = this.values[at];
    this.values[at] = value;
    this.oldest[id] = slot + 1 === this.bars ? 0 : slot + 1;
    return left;
  }

  restate(id: number, scale: number, shift: number): void {
    const { values, symbols } = this;
    for (let at = id; at < values.length; at += symbols) values[at] = values[at] * scale + shift;
  }
}

/** A step over one input's window. */
export abstract class WindowOperator implements Operator {
  protected readonly windows: Windows;

  constructor(symbols: number, bars: number) {
    this.windows = new Windows(symbols, bars);
  }

  abstract update(output: Float64Array, inputs: readonly Float64Array[], day: SignalDay): void;

  restate(id: number, scale: number, shift: number): void {
    this.windows.restate(id, scale, shift);
  }
}

export class Lag extends WindowOperator {
  update(output: Float64Array, [input]: readonly Float64Array[], { traded, tradedCount }: SignalDay): void {
    for (let i = 0; i < tradedCount; i++) output[traded[i]] = this.windows.push(traded[i], input[traded[i]]);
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

  update(output: Float64Array, [input]: readonly Float64Array[], { traded, tradedCount }: SignalDay): void {
    const { values, oldest, bars, symbols } = this.windows;
    const sign = this.#sign;
    const sinceTurn = this.#sinceTurn;
    for (let i = 0; i < tradedCount; i++) {
      const id = traded[i];
      this.windows.push(id, sign * input[id]);
      if (oldest[id] === 0) {
        for (let at = (bars - 2) * symbols + id; at >= 0; at -= symbols)
          values[at] = Math.max(values[at], values[at + symbols]);
        sinceTurn[id] = -Infinity;
      } else sinceTurn[id] = Math.max(sinceTurn[id], sign * input[id]);
      output[id] = sign * Math.max(sinceTurn[id], values[oldest[id] * symbols + id]);
    }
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

  update(output: Float64Array, [input]: readonly Float64Array[], { traded, tradedCount }: SignalDay): void {
    const { values, oldest, bars, symbols } = this.windows;
    const window = this.#window;
    for (let i = 0; i < tradedCount; i++) {
      const id = traded[i];
      this.windows.push(id, input[id]);
      let bar = 0;
      for (let slot = oldest[id]; bar < bars; bar++, slot = slot + 1 === bars ? 0 : slot + 1) {
        window[bar] = values[slot * symbols + id];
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
export class Crossing implements Operator {
  /** By symbol id, how far it was above. Only the sign matters, so it needs no restating. */
  readonly #before: Float64Array;

  constructor(symbols: number) {
    this.#before = new Float64Array(symbols).fill(Number.NaN);
  }

  update(output: Float64Array, [a, b]: readonly Float64Array[], { traded, tradedCount }: SignalDay): void {
    const before = this.#before;
    for (let i = 0; i < tradedCount; i++) {
      const id = traded[i];
      const gap = a[id] - b[id];
      const product = gap * before[id];
      // Testing first for no change of side is faster, since it is nearly always so.
      if (product > 0) output[id] = 0;
      else output[id] = Number.isNaN(product) ? Number.NaN : +(gap > 0 && before[id] <= 0);
      before[id] = gap;
    }
  }
}
