import { dot } from "../linalg/matrix.js";
import { copyVector, newVector } from "../linalg/vector.js";
import { clamp, mean } from "../statistics.js";
import { NullSpace } from "./null-space.js";
import { type SumLimit, slopeAbove, WEIGHT_TOLERANCE } from "./weight-limits.js";
import { usualTolerance, type WeightProblem } from "./weight-problem.js";

/** The best weights while the active limits hold with equality and the others are ignored. */
interface Candidate {
  readonly weights: Float64Array;
  readonly riskTolerance: number;
  readonly space: NullSpace;
}

/** An active limit that the objective pulls away from. Assets are numbered first, then the sums. */
export interface Release {
  readonly index: number;
  readonly pull: number;
  readonly upwards: boolean;
}

/** A pull below this share of the gradient's size is rounding error. */
const PULL_TOLERANCE = 1e-13;

/**
 * A guess at which limits bind. The problem is smooth between corners: the bounds, zero under a gross limit,
 * and the centres of trading costs and turnover. Each weight is pinned at a corner, or free between two.
 */
export class ActiveSet {
  /** Each weight's interval, whose ends are equal if it is pinned. */
  readonly low: Float64Array;
  readonly high: Float64Array;
  readonly sums: readonly SumLimit[];
  readonly isBinding: boolean[];
  /** A risk tolerance of the size that this problem's units call for. */
  readonly usualTolerance: number;
  readonly #problem: WeightProblem;
  readonly #corners: Float64Array[] = [];
  readonly #meanVariance: number;

  /** The covariance must be positive definite. */
  constructor(problem: WeightProblem) {
    const { covariance, limits, cost } = problem;
    this.#problem = problem;
    this.low = newVector(covariance.size);
    this.high = newVector(covariance.size);
    this.sums = limits.sums;
    this.isBinding = this.sums.map(() => false);
    for (const { centre } of this.sums) if (centre) this.#corners.push(centre);
    if (cost) this.#corners.push(cost.centre);
    this.#meanVariance = mean(covariance.variances);
    this.usualTolerance = usualTolerance(problem);
  }

  /** Makes active the limits that `weights` lie on, or pass. */
  placeAt(weights: Float64Array): void {
    const { limits } = this.#problem;
    for (let i = 0; i < weights.length; i++) {
      const weight = clamp(weights[i], limits.low[i], limits.high[i]);
      let isCorner = weight === limits.low[i] || weight === limits.high[i];
      for (const corners of this.#corners) isCorner ||= corners[i] === weight;
      this.low[i] = isCorner ? weight : this.#nextCorner(i, weight, false);
      this.high[i] = isCorner ? weight : this.#nextCorner(i, weight, true);
    }
    for (const [k, sum] of this.sums.entries()) {
      this.isBinding[k] = sum.isExact === true || this.slack(sum, weights) < WEIGHT_TOLERANCE;
    }
  }

  /** Pins a weight at the end of its interval that `beyond` has passed. */
  pin(i: number, beyond: number): void {
    if (beyond < this.low[i]) this.high[i] = this.low[i];
    else this.low[i] = this.high[i];
  }

  release({ index, upwards }: Release): void {
    const { low, high } = this;
    if (index >= low.length) this.isBinding[index - low.length] = false;
    else (upwards ? high : low)[index] = this.#nextCorner(index, low[index], upwards);
  }

  /** The room left under a limit, with each weight taken to be on its interval's side of the centre. */
  slack(sum: SumLimit, weights: Float64Array): number {
    let slack = sum.limit;
    for (let i = 0; i < weights.length; i++) {
      slack -= slopeAbove(sum, i, this.low[i]) * (weights[i] - (sum.centre ? sum.centre[i] : 0));
    }
    return slack;
  }

  /** The expected return less costs, under the same rule as `slack`. */
  netReturn(weights: Float64Array): number {
    const { cost } = this.#problem;
    let total = 0;
    for (let i = 0; i < weights.length; i++) {
      total += this.#problem.expectedReturns[i] * weights[i];
      if (cost) total -= this.#costAbove(i, this.low[i]) * (weights[i] - cost.centre[i]);
    }
    return total;
  }

  /**
   * The optimum is a + tb, where a has the least variance and aᵀΣb = 0. So the Sharpe ratio peaks at
   * t = variance(a) ÷ return(a), which is kept at most `maxTolerance`.
   */
  solve(maxTolerance: number): Candidate {
    const { low, high } = this;
    const { expectedReturns, riskTolerance: asked } = this.#problem;
    const weights = copyVector(low);
    const gains = newVector(low.length);
    const free: number[] = [];
    for (let i = 0; i < low.length; i++) {
      if (low[i] === high[i]) continue;
      free.push(i);
      weights[i] = 0;
      gains[i] = expectedReturns[i] - this.#costAbove(i, low[i]);
    }
    const binding = this.sums.filter((_, k) => this.isBinding[k]);
    const equations = binding.map((sum) => {
      const terms = newVector(free.length + 1 + binding.length);
      for (let j = 0; j < free.length; j++) terms[j] = slopeAbove(sum, free[j], low[free[j]]);
      terms[free.length] = this.slack(sum, weights);
      return terms;
    });
    const space = new NullSpace(this.#problem.covariance, free, equations);
    space.meetEquations(weights);

    const risks = this.#problem.covariance.times(weights);
    space.move(weights, risks, -1);
    const variance = dot(weights, risks);
    const gain = this.netReturn(weights);
    const peak = gain > 0 ? Math.min(variance / gain, maxTolerance) : maxTolerance;
    const riskTolerance = asked === "max-sharpe" ? peak : asked;
    space.move(weights, gains, riskTolerance);
    return { weights, riskTolerance, space };
  }

  /** The active limits whose multipliers have the wrong sign at a candidate, in order of `index`. */
  releases({ weights, riskTolerance, space }: Candidate): Release[] {
    const { low, high } = this;
    const { expectedReturns, limits, cost } = this.#problem;
    const gradient = this.#problem.covariance.times(weights);
    for (let i = 0; i < low.length; i++) {
      gradient[i] -= riskTolerance * (expectedReturns[i] - this.#costAbove(i, low[i]));
    }
    const binding = this.sums.filter((_, k) => this.isBinding[k]);
    const multipliers = binding.map((_, k) => space.multiplier(k, gradient));
    const tolerance = PULL_TOLERANCE * this.#meanVariance * (1 + riskTolerance / this.usualTolerance);

    const releases: Release[] = [];
    for (let i = 0; i < low.length; i++) {
      if (low[i] < high[i]) continue;
      let slope = gradient[i];
      let kink = cost && cost.centre[i] === low[i] ? 2 * riskTolerance * cost.rate : 0;
      for (let k = 0; k < binding.length; k++) {
        slope += multipliers[k] * slopeAbove(binding[k], i, low[i]);
        const { centre } = binding[k];
        if (centre && centre[i] === low[i]) kink += 2 * multipliers[k];
      }
      const up = low[i] < limits.high[i] ? -slope : 0;
      const down = low[i] > limits.low[i] ? slope - kink : 0;
      const pull = Math.max(up, down);
      if (pull > tolerance) releases.push({ index: i, pull, upwards: up > down });
    }
    for (let k = 0; k < binding.length; k++) {
      if (binding[k].isExact) continue;
      const index = low.length + this.sums.indexOf(binding[k]);
      if (-multipliers[k] > tolerance) releases.push({ index, pull: -multipliers[k], upwards: false });
    }
    return releases;
  }

  #costAbove(i: number, weight: number): number {
    const { cost } = this.#problem;
    if (!cost) return 0;
    return weight >= cost.centre[i] ? cost.rate : -cost.rate;
  }

  #nextCorner(i: number, weight: number, upwards: boolean): number {
    const { low, high } = this.#problem.limits;
    let next = upwards ? high[i] : low[i];
    for (const corners of this.#corners) {
      const corner = corners[i];
      if (upwards ? weight < corner && corner < next : next < corner && corner < weight) next = corner;
    }
    return next;
  }
}
