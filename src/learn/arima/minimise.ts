import { dot } from "../../math/linalg/matrix.js";

const MAX_ITERATIONS = 100;
const DIFFERENCE = 1e-7;
const GRADIENT_TOLERANCE = 1e-5;
const SMALLEST_STEP = 1e-8;
const SUFFICIENT_DECREASE = 1e-4;

/**
 * A local minimum of a smooth function of a few variables, each of order 1: BFGS with forward differences and
 * a backtracking line search (Nocedal and Wright, Numerical Optimization, chapter 6). NaN counts as too high.
 */
export function minimise(objective: (point: number[]) => number, start: readonly number[]): number[] {
  const gradientAt = (at: number[], value: number): number[] =>
    at.map((x, i) => (objective(at.with(i, x + DIFFERENCE)) - value) / DIFFERENCE);
  let point = [...start];
  let value = objective(point);
  let gradient = gradientAt(point, value);
  let inverseHessian = point.map((_, i) => point.map((_, j) => Number(i === j)));

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    if (!(Math.hypot(...gradient) > GRADIENT_TOLERANCE)) break;
    const direction = inverseHessian.map((row) => -dot(row, gradient));
    const slope = dot(direction, gradient);
    let next = point;
    let nextValue = Number.NaN;
    for (let step = Math.min(1, 1 / Math.hypot(...direction)); ; step /= 2) {
      if (!(step >= SMALLEST_STEP)) return point;
      next = point.map((x, i) => x + step * direction[i]);
      nextValue = objective(next);
      if (nextValue <= value + SUFFICIENT_DECREASE * step * slope) break;
    }
    const nextGradient = gradientAt(next, nextValue);
    inverseHessian = updated(
      inverseHessian,
      next.map((x, i) => x - point[i]),
      nextGradient.map((g, i) => g - gradient[i]),
    );
    [point, value, gradient] = [next, nextValue, nextGradient];
  }
  return point;
}

/** The BFGS update for a move `s` that changed the gradient by `y`; skipped where the curvature is not positive. */
function updated(inverse: number[][], s: number[], y: number[]): number[][] {
  const curvature = dot(s, y);
  if (!(curvature > 0)) return inverse;
  const hy = inverse.map((row) => dot(row, y));
  const scale = 1 + dot(y, hy) / curvature;
  return inverse.map((row, i) =>
    row.map((entry, j) => entry + (scale * s[i] * s[j] - hy[i] * s[j] - s[i] * hy[j]) / curvature),
  );
}
