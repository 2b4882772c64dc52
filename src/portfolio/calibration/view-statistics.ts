import type { AlphaAttribution } from "../../engine/strategy/attribution.js";
import { type InsightView, NO_LEG } from "../black-litterman/view.js";
import { fade } from "./fade.js";

export type RecordSummary = Pick<
  AlphaAttribution,
  "recordSize" | "hitRate" | "informationCoefficient" | "slope"
>;

/** How an alpha's views compared with their outcomes, one by one and in units of risk. It is reported, and decides nothing. */
export class ViewStatistics {
  readonly #sums = { breadth: 0, calls: 0, hits: 0, xx: 0, xy: 0, yy: 0 };

  fade(kept: number): void {
    fade(this.#sums, kept);
  }

  /** `surprises` has NaN for a symbol whose outcome is not known. */
  add(views: readonly InsightView[], breadth: number, surprises: Float64Array, years: number): void {
    let [calls, hits, xx, xy, yy] = [0, 0, 0, 0, 0];
    for (const { long, short, variance, surprise } of views) {
      const risk = Math.sqrt(variance * years);
      const predicted = (surprise * years) / risk;
      const realised = (surprises[long] - (short === NO_LEG ? 0 : surprises[short])) / risk;
      if (predicted === 0 || Number.isNaN(realised)) continue;
      calls++;
      if (predicted * realised > 0) hits++;
      xx += predicted * predicted;
      xy += predicted * realised;
      yy += realised * realised;
    }
    const sums = this.#sums;
    sums.breadth += breadth;
    sums.calls += calls;
    sums.hits += hits;
    sums.xx += xx;
    sums.xy += xy;
    sums.yy += yy;
  }

  /** `independence` is the share of the record that is not overlap. */
  summarise(independence: number): RecordSummary {
    const { breadth, calls, hits, xx, xy, yy } = this.#sums;
    if (!(xx > 0 && yy > 0))
      return { recordSize: 0, hitRate: null, informationCoefficient: null, slope: null };
    return {
      recordSize: breadth * independence,
      hitRate: hits / calls,
      informationCoefficient: xy / Math.sqrt(xx * yy),
      slope: xy / xx,
    };
  }
}
