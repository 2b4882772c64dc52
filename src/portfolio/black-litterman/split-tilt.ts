import type { Covariance } from "../../math/covariance/covariance.js";
import { dot } from "../../math/linalg/matrix.js";
import { newVector } from "../../math/linalg/vector.js";
import { diagonalRidge } from "../../math/optimise/weight-problem.js";
import { sum } from "../../math/statistics.js";
import type { Allocation } from "../allocator.js";

/**
 * Each alpha's part of the tilt. Without limits or costs the tilt is Σ⁻¹ × the shifts, paid for as the objective
 * does it, and so splits exactly. With them, those parts are all scaled by the one factor that fits the tilt best.
 */
export function splitTilt(
  covariance: Covariance,
  shifts: readonly Float64Array[],
  { weights, neutral, objective }: Allocation,
): Float64Array[] {
  const tilt = weights.map((weight, i) => weight - neutral[i]);
  if (dot(tilt, tilt) === 0) return shifts.map(() => new Float64Array(tilt.length));
  const factor = covariance.plus(diagonalRidge(covariance)).factorise();
  const isSelfFinancing = Math.abs(sum(tilt)) < 1e-9;
  const funding = objective === "max-sharpe" ? neutral : factor.solve(newVector(tilt.length).fill(1));
  const whole = newVector(tilt.length);
  const parts = shifts.map((shift) => {
    const part = dot(shift, shift) > 0 ? factor.solve(shift) : newVector(tilt.length);
    const funded = isSelfFinancing ? sum(part) / sum(funding) : 0;
    for (let i = 0; i < part.length; i++) {
      part[i] -= funded * funding[i];
      whole[i] += part[i];
    }
    return part;
  });
  const scale = Math.max(dot(whole, tilt) / dot(whole, whole) || 0, 0);
  return parts.map((part) => part.map((weight) => scale * weight));
}
