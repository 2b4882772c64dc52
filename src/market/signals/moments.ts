import { clamp } from "../../math/statistics.js";
import { finite } from "./arithmetic.js";
import { BarOperator } from "./bar-operator.js";
import type { Stretch } from "./signal-day.js";
import { WindowOperator, Windows } from "./windows.js";

// Running sums gather rounding errors. They are therefore added up afresh when a ring has come round a few times, and
// when what is left of one is this small beside what has passed through it.
const CANCELLATION = 1e-5;
const TURNS = 4;

/** A window's sum, or its mean. */
export class RollingSum extends WindowOperator {
  readonly #isMean: boolean;
  /** By symbol id. NaN where it must be added up afresh. */
  readonly #sums: Float64Array;
  /** By symbol id, the bars until its window has no unknown value. */
  readonly #unknownBars: Int32Array;
  /** By symbol id, the length of its latest run of two or more equal values. */
  readonly #equal: Int32Array;

  constructor(symbols: number, bars: number, isMean: boolean) {
    super(symbols, bars);
    this.#isMean = isMean;
    this.#sums = new Float64Array(symbols).fill(Number.NaN);
    this.#unknownBars = new Int32Array(symbols).fill(bars);
    this.#equal = new Int32Array(symbols);
  }

  protected advance(output: Float64Array, { start, end, step }: Stretch, input: Float64Array): void {
    const { values, bars } = this.windows;
    const sums = this.#sums;
    const divisor = this.#isMean ? bars : 1;
    const row = this.windows.row(step);
    const previousRow = this.windows.row(step + bars - 1);
    if (step % (TURNS * bars) === 0) sums.fill(Number.NaN, start, end);
    for (let id = start; id < end; id++) {
      const value = input[id];
      const left = values[row + id];
      const previous = values[previousRow + id];
      const sum = sums[id] + (value - left);
      values[row + id] = value;
      sums[id] = sum;
      output[id] = sum / divisor;
      if (!(Math.abs(sum) >= CANCELLATION * Math.abs(left))) this.#addUp(output, id, row);
      if (value === previous) this.#countRepeat(output, id, step, left);
    }
  }

  #addUp(output: Float64Array, id: number, row: number): void {
    const { values, bars, symbols } = this.windows;
    const unknownBars = Number.isNaN(values[row + id]) ? bars : Math.max(this.#unknownBars[id] - 1, 0);
    this.#unknownBars[id] = unknownBars;
    if (unknownBars > 0) return;
    let sum = 0;
    for (let at = id; at < values.length; at += symbols) sum += values[at];
    this.#sums[id] = sum;
    output[id] = this.#sums[id] / (this.#isMean ? bars : 1);
  }

  /** The mean of equal values is exactly that value, so that a flat price is never above its own mean. */
  #countRepeat(output: Float64Array, id: number, step: number, left: number): void {
    const { values, bars } = this.windows;
    const value = values[this.windows.row(step) + id];
    const twoAgo = bars > 2 ? values[this.windows.row(step + bars - 2) + id] : left;
    this.#equal[id] = value === twoAgo ? this.#equal[id] + 1 : 2;
    if (this.#equal[id] >= bars) output[id] = this.#isMean ? value : value * bars;
  }

  override restate(id: number, scale: number, shift: number): void {
    super.restate(id, scale, shift);
    this.#sums[id] = Number.NaN;
  }
}

export type Comoment = "deviation" | "correlation" | "beta";

// The places of a symbol's figures. Sums are of distances from an origin near the values, which keeps their digits.
const [ORIGIN_X, ORIGIN_Y, X, Y, XX, YY, XY, PEAK_XX, PEAK_YY, KNOWN, FIGURES] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];

/** The sample deviation of one input, or the correlation of two, or the slope of the first on the second. */
export class RollingComoment extends BarOperator {
  readonly #statistic: Comoment;
  readonly #x: Windows;
  readonly #y: Windows;
  readonly #figures: Float64Array;

  constructor(symbols: number, bars: number, statistic: Comoment) {
    super();
    this.#statistic = statistic;
    this.#x = new Windows(symbols, bars);
    this.#y = statistic === "deviation" ? this.#x : new Windows(symbols, bars);
    this.#figures = new Float64Array(symbols * FIGURES);
  }

  protected advance(
    output: Float64Array,
    { start, end, step }: Stretch,
    xs: Float64Array,
    ys: Float64Array,
  ): void {
    const { bars, values: xValues } = this.#x;
    const { values: yValues } = this.#y;
    const figures = this.#figures;
    const row = this.#x.row(step);
    const isDue = step % (TURNS * bars) === 0;
    for (let id = start; id < end; id++) {
      const at = id * FIGURES;
      const leftX = xValues[row + id];
      const leftY = yValues[row + id];
      xValues[row + id] = xs[id];
      yValues[row + id] = ys[id];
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
      if (!isSound || isDue) this.#addUp(id, xs[id], ys[id]);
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
    const { bars, symbols } = this.#x;
    const at = id * FIGURES;
    this.#figures.fill(0, at + X, at + KNOWN);
    this.#figures[at + ORIGIN_X] = originX;
    this.#figures[at + ORIGIN_Y] = originY;
    for (let i = id; i < bars * symbols; i += symbols)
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
