import { inverseRoots, newVector } from "../linalg/vector.js";
import type { WeightLimits } from "./weight-limits.js";

/**
 * Each asset's best weight on its own: the w within its bounds that minimises ½ own × w² + slope × w + Σ rate ×
 * |w − centre|. The centres are the kinks of trading costs and of limits on gross exposure and turnover.
 */
export class AssetResponse {
  readonly weights: Float64Array;
  /** 1 ÷ √own where the weight is free to move, and 0 where it rests on a bound or a kink. */
  readonly mobility: Float64Array;
  readonly #own: Float64Array;
  readonly #roots: Float64Array;
  readonly #limits: WeightLimits;
  readonly #count: number;
  /** For each asset in turn: its centres in ascending order, and which kink each one is. */
  readonly #centres: Float64Array;
  readonly #kinks: Uint8Array;

  constructor(own: Float64Array, limits: WeightLimits, centres: readonly Float64Array[]) {
    const count = centres.length;
    this.weights = newVector(own.length);
    this.mobility = newVector(own.length);
    this.#own = own;
    this.#roots = inverseRoots(own);
    this.#limits = limits;
    this.#count = count;
    this.#centres = newVector(own.length * count);
    this.#kinks = new Uint8Array(own.length * count);
    for (let i = 0; i < own.length; i++) {
      for (let kink = 0; kink < count; kink++) {
        let at = i * count + kink;
        for (; at > i * count && this.#centres[at - 1] > centres[kink][i]; at--) {
          this.#centres[at] = this.#centres[at - 1];
          this.#kinks[at] = this.#kinks[at - 1];
        }
        this.#centres[at] = centres[kink][i];
        this.#kinks[at] = kink;
      }
    }
  }

  /** Sets `weights` and `mobility` for the slopes `slopes` + `step` × `change`, and a rate for each kink. */
  respond(slopes: Float64Array, change: Float64Array, step: number, rates: readonly number[]): void {
    const { weights, mobility } = this;
    const { low, high } = this.#limits;
    const [own, roots, count, centres, kinks] = [
      this.#own,
      this.#roots,
      this.#count,
      this.#centres,
      this.#kinks,
    ];
    let allRates = 0;
    for (const rate of rates) allRates += rate;
    for (let i = 0; i < weights.length; i++) {
      // Start below every kink, and pass each one for as long as the best weight lies beyond it.
      let weight = (allRates - slopes[i] - step * change[i]) / own[i];
      let isFree = true;
      for (let at = i * count; at < (i + 1) * count && isFree && weight > centres[at]; at++) {
        weight -= (2 * rates[kinks[at]]) / own[i];
        if (weight > centres[at]) continue;
        weight = centres[at];
        isFree = false;
      }
      weights[i] = Math.max(low[i], Math.min(weight, high[i]));
      mobility[i] = isFree && weight > low[i] && weight < high[i] ? roots[i] : 0;
    }
  }
}
