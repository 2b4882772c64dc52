import * as z from "zod";
import { newVector } from "../linalg/vector.js";

/** How far a weight or a sum of weights may pass a limit through rounding. */
export const WEIGHT_TOLERANCE = 1e-11;

/** The schema of an upper limit on a weight. */
export const weightCap: z.ZodType<number> = z.custom<number>(
  (value) => typeof value === "number" && value > 0 && (value <= 1 || value === Infinity),
  "must be a fraction above 0 and up to 1 (write 35% as 0.35), or Infinity for no limit",
);

/** Σ coefficientᵢ × wᵢ ≤ limit. With a centre it is Σ|wᵢ − centreᵢ| ≤ limit, and with neither Σwᵢ ≤ limit. */
export interface SumLimit {
  readonly limit: number;
  /** The sum must equal the limit. Not for one with a centre. */
  readonly isExact?: boolean;
  readonly coefficients?: Float64Array;
  readonly centre?: Float64Array;
}

export interface WeightLimits {
  /** The bounds of each weight. A high one may be `Infinity`. */
  readonly low: Float64Array;
  readonly high: Float64Array;
  readonly sums: readonly SumLimit[];
}

/** Weights that add up to 1, each from 0 to `maxWeight`. */
export function longOnly(size: number, maxWeight = Infinity): WeightLimits {
  return { low: newVector(size), high: newVector(size).fill(maxWeight), sums: [{ limit: 1, isExact: true }] };
}

/** Σ|x − y|. */
export function distance(x: Float64Array, y: Float64Array): number {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += Math.abs(x[i] - y[i]);
  return total;
}

/** How fast the sum grows as weight i rises from `weight`. */
export function slopeAbove({ coefficients, centre }: SumLimit, i: number, weight: number): number {
  if (centre) return weight >= centre[i] ? 1 : -1;
  return coefficients ? coefficients[i] : 1;
}

/** The room that the weights leave under a limit. It is negative where they pass it. */
export function slack({ limit, coefficients, centre }: SumLimit, weights: Float64Array): number {
  if (centre) return limit - distance(weights, centre);
  let left = limit;
  for (let i = 0; i < weights.length; i++) left -= coefficients ? coefficients[i] * weights[i] : weights[i];
  return left;
}

/** The most by which the weights pass any of the limits; 0 if they keep them all. */
export function violation({ low, high, sums }: WeightLimits, weights: Float64Array): number {
  let worst = 0;
  for (let i = 0; i < weights.length; i++) worst = Math.max(worst, low[i] - weights[i], weights[i] - high[i]);
  for (const sum of sums) {
    const room = slack(sum, weights);
    worst = Math.max(worst, sum.isExact ? Math.abs(room) : -room);
  }
  return worst;
}
