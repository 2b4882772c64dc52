import { clamp } from "../../math/statistics.js";
import { sumFrom } from "../smoothing.js";
import { finite } from "./arithmetic.js";
import type { Operator } from "./expression.js";
import type { SignalDay } from "./signal-day.js";
import { WindowOperator, Windows } from "./windows.js";

// Running sums gather rounding errors. They are therefore added up afresh whenever a ring comes round, and when
// what is left of one is this small beside what has passed through it.
const CANCELLATION = 1e-5;

/** A window's sum, or its mean. */
export class RollingSum extends WindowOperator {
  readonly #isMean: boolean;
  /** By symbol id. NaN where it must be added up afresh. */
  readonly #sums: Float64Array;
  readonly #latest: Float64Array;
  /** By symbol id, how many of the latest values are known, and how many are equal. */
  readonly #known: Int32Array;
  readonly #equal: Int32Array;

  constructor(symbols: number, bars: number, isMean: boolean) {
    super(symbols, bars);
    this.#isMean = isMean;
    this.#sums = new Float64Array(symbols).fill(Number.NaN);
    this.#latest = new Float64Array(symbols);
    this.#known = new Int32Array(symbols);
    this.#equal = new Int32Array(symbols);
  }

  update(output: Float64Array, [input]: readonly Float64Array[], { traded, tradedCount }: SignalDay): void {
    const { windows } = this;
    const { values, oldest, bars } = windows;
    const sums = this.#sums;
    const latest = this.#latest;
    const known = this.#known;
    const equal = this.#equal;
    const isMean = this.#isMean;
    for (let i = 0; i < tradedCount; i++) {
      const id = traded[i];
      const value = input[id];
      const left = windows.push(id, value);
      let sum = sums[id] + (value - left);
      known[id] = Number.isNaN(value) ? 0 : known[id] + 1;
      equal[id] = value === latest[id] ? equal[id] + 1 : 1;
      latest[id] = value;
      if (known[id] >= bars && (oldest[id] === 0 || !(Math.abs(sum) >= CANCELLATION * Math.abs(left)))) {
        sum = sumFrom(values, id * bars, (id + 1) * bars);
      }
      sums[id] = sum;
      // The mean of equal values is exactly that value, so that a flat price is never above its own mean.
      if (equal[id] >= bars) output[id] = isMean ? value : value * bars;
      else output[id] = isMean ? sum / bars : sum;
    }
  }

  override restate(id: number, scale: number, shift: number): void {
    super.restate(id, scale, shift);
    this.#sums[id] = Number.NaN;
    this.#latest[id] = this.#latest[id] * scale + shift;
  }
}

export type Comoment = "deviation" | "correlation" | "beta";

// The places of a symbol's figures. Sums are of distances from an origin near the values, which keeps their digits.
const [ORIGIN_X, ORIGIN_Y, X, Y, XX, YY, XY, PEAK_XX, PEAK_YY, KNOWN, FIGURES] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];

/** The sample deviation of one input, or the correlation of two, or the slope of the first on the second. */
export class RollingComoment implements Operator {
  readonly #statistic: Comoment;
  readonly #x: Windows;
  readonly #y: Windows;
  readonly #figures: Float64Array;

  constructor(symbols: number, bars: number, statistic: Comoment) {
    this.#statistic = statistic;
    this.#x = new Windows(symbols, bars);
    this.#y = statistic === "deviation" ? this.#x : new Windows(symbols, bars);
    this.#figures = new Float64Array(symbols * FIGURES);
  }

  update(output: Float64Array, [xs, ys = xs]: readonly Float64Array[], day: SignalDay): void {
    const { bars, oldest } = this.#x;
    const figures = this.#figures;
    for (let i = 0; i < day.tradedCount; i++) {
      const id = day.traded[i];
      const at = id * FIGURES;
      const leftX = this.#x.push(id, xs[id]);
      const leftY = this.#y === this.#x ? leftX : this.#y.push(id, ys[id]);
      figures[at + KNOWN] = Number.isNaN(xs[id] + ys[id]) ? 0 : figures[at + KNOWN] + 1;
      if (figures[at + KNOWN] < bars) {
        output[id] = Number.NaN;
        continue;
      }
      this.#include(at, xs[id], ys[id], 1);
      this.#include(at, leftX, leftY, -1);
      const isSound =
        this.#centred(at, XX, X, X) >= CANCELLATION * figures[at + PEAK_XX] &&
        this.#centred(at, YY, Y, Y) >= CANCELLATION * figures[at + PEAK_YY];
      if (!isSound || oldest[id] === 0) this.#addUp(id, xs[id], ys[id]);
      output[id] = this.#measure(at);
    }
  }

  restate(id: number, scale: number, shift: number, input: number): void {
    (input === 0 ? this.#x : this.#y).restate(id, scale, shift);
    this.#figures[id * FIGURES + XX] = Number.NaN;
  }

  #include(at: number, valueX: number, valueY: number, sign: number): void {
    const figures = this.#figures;
    const x = valueX - figures[at + ORIGIN_X];
    const y = valueY - figures[at + ORIGIN_Y];
    figures[at + X] += sign * x;
    figures[at + Y] += sign * y;
    figures[at + XX] += sign * x * x;
    figures[at + YY] += sign * y * y;
    figures[at + XY] += sign * x * y;
    if (figures[at + XX] > figures[at + PEAK_XX]) figures[at + PEAK_XX] = figures[at + XX];
    if (figures[at + YY] > figures[at + PEAK_YY]) figures[at + PEAK_YY] = figures[at + YY];
  }

  #addUp(id: number, originX: number, originY: number): void {
    const { bars } = this.#x;
    const at = id * FIGURES;
    this.#figures.fill(0, at + X, at + KNOWN);
    this.#figures[at + ORIGIN_X] = originX;
    this.#figures[at + ORIGIN_Y] = originY;
    for (let i = id * bars; i < (id + 1) * bars; i++)
      this.#include(at, this.#x.values[i], this.#y.values[i], 1);
  }

  /** A sum of products about the means. */
  #centred(at: number, product: number, a: number, b: number): number {
    const figures = this.#figures;
    return figures[at + product] - (figures[at + a] * figures[at + b]) / this.#x.bars;
  }

  #measure(at: number): number {
    const yy = this.#centred(at, YY, Y, Y);
    if (this.#statistic === "deviation") return Math.sqrt(yy / (this.#x.bars - 1));
    const xy = this.#centred(at, XY, X, Y);
    if (this.#statistic === "beta") return finite(xy / yy);
    return clamp(finite(xy / Math.sqrt(this.#centred(at, XX, X, X) * yy)), -1, 1);
  }
}
