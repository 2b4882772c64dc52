import { dot } from "./matrix.js";

type Operator = (vector: Float64Array) => Float64Array;

/** The residual's size at the end, as a share of its size at the start. */
const TOLERANCE = 1e-14;

/**
 * Solves Ax = b for a positive definite A, given products with it and with a rough inverse (Hestenes and
 * Stiefel, 1952). It gives `undefined` if `steps` are not enough.
 */
export function conjugateGradients(
  times: Operator,
  roughInverse: Operator,
  b: Float64Array,
  steps: number,
): Float64Array | undefined {
  const x = new Float64Array(b.length);
  const residual = b.slice();
  const direction = roughInverse(residual);
  let size = dot(residual, direction);
  const enough = TOLERANCE ** 2 * size;
  for (let step = 0; step < steps && size > enough; step++) {
    const image = times(direction);
    const length = size / dot(direction, image);
    for (let i = 0; i < x.length; i++) {
      x[i] += length * direction[i];
      residual[i] -= length * image[i];
    }
    const pull = roughInverse(residual);
    const previous = size;
    size = dot(residual, pull);
    for (let i = 0; i < x.length; i++) direction[i] = pull[i] + (size / previous) * direction[i];
  }
  return Math.abs(size) <= enough ? x : undefined;
}
