import type { Covariance } from "../../math/covariance/covariance.js";
import { dot } from "../../math/linalg/matrix.js";
import { addScaled, addVectors, newVector, scaleVector, subtractVectors } from "../../math/linalg/vector.js";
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
  const tilt = subtractVectors(weights, neutral);
  if (dot(tilt, tilt) === 0) return shifts.map(() => newVector(tilt.length));
  const factor = covariance.plus(diagonalRidge(covariance)).factorise();
  const isSelfFinancing = Math.abs(sum(tilt)) < 1e-9;
  const funding = objective === "max-sharpe" ? neutral : factor.solve(newVector(tilt.length).fill(1));
  const parts = shifts.map((shift) => {
    const part = dot(shift, shift) > 0 ? factor.solve(shift) : newVector(tilt.length);
    return isSelfFinancing ? addScaled(part, -sum(part) / sum(funding), funding) : part;
  });
  const whole = parts.reduce(addVectors, newVector(tilt.length));
  const scale = Math.max(dot(whole, tilt) / dot(whole, whole) || 0, 0);
  return parts.map((part) => scaleVector(part, scale));
}
