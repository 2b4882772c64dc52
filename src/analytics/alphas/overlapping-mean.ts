import { mean } from "../../math/statistics.js";
import { studentBound } from "../../math/student.js";
import { measureSpacing } from "./forecasts.js";

/** So many errors on each side of a mean make its 95% interval. */
export const ERRORS_FOR_95 = 1.959963984540054;
/** Each cosine must span this many horizons, or it would average over the overlap that it is there to measure. */
const HORIZONS_PER_COSINE = 3;

interface MeanEstimate {
  readonly mean: number;
  /** The standard error, widened where the sample is too short to measure it well. NaN if it cannot be measured. */
  readonly error: number;
  /** The same before it is widened. */
  readonly plainError: number;
}

/** A figure for each of some updates, each about the `horizonBars` that follow it. */
export class OverlappingSeries {
  readonly indices: number[] = [];
  readonly values: number[] = [];

  constructor(readonly horizonBars: number) {}

  /** Passes over a NaN. */
  add(index: number, value: number): void {
    if (Number.isNaN(value)) return;
    this.indices.push(index);
    this.values.push(value);
  }

  /** How many updates one horizon spans; at least 1. */
  get overlap(): number {
    return Math.max(this.horizonBars / measureSpacing(this.indices), 1);
  }

  /**
   * The error is the equal-weighted cosine estimate of Lazarus, Lewis, Stock and Watson (2018). The series' slowest
   * swings are each as uncertain as its mean, so their spread gives a t statistic that overlap does not inflate.
   */
  estimate(): MeanEstimate {
    const { values } = this;
    const { length } = values;
    const centre = mean(values);
    const cosines = Math.floor(
      Math.min(0.4 * length ** (2 / 3), length / (HORIZONS_PER_COSINE * this.overlap)),
    );
    if (cosines < 1) return { mean: centre, error: Number.NaN, plainError: Number.NaN };
    let squares = 0;
    for (let wave = 1; wave <= cosines; wave++) {
      const step = (Math.PI * wave) / length;
      const turn = 2 * Math.cos(step);
      let total = 0;
      for (let at = 0, cosine = Math.cos(step / 2), before = cosine; at < length; at++) {
        total += (values[at] - centre) * cosine;
        const next = turn * cosine - before;
        before = cosine;
        cosine = next;
      }
      squares += total * total;
    }
    const plainError = Math.sqrt((2 * squares) / cosines) / length;
    return { mean: centre, error: (plainError * studentBound(0.95, cosines)) / ERRORS_FOR_95, plainError };
  }
}
