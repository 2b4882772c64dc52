import type { Covariance } from "../covariance/covariance.js";
import { dot } from "../linalg/matrix.js";
import { copyVector, newVector, scaleVector, toShares } from "../linalg/vector.js";
import { nearestWithin } from "../optimise/nearest.js";
import { optimalWeights } from "../optimise/optimal-weights.js";
import { violation, WEIGHT_TOLERANCE, type WeightLimits } from "../optimise/weight-limits.js";
import { diagonalRidge } from "../optimise/weight-problem.js";

const MOST_STEPS = 200;
/** The largest relative change of a weight at which the iterations stop. */
const TOLERANCE = 1e-9;

/**
 * The weights, adding up to `total`, at which each asset's share of the variance is its budget. Where those break a
 * limit, it gives the weights within the limits that minimise log σ(w) − Σ budgetᵢ log wᵢ. Budgets are relative.
 */
export function riskBudgetWeights(
  given: Covariance,
  budgets: Float64Array,
  limits: WeightLimits,
  total: number,
): Float64Array {
  const covariance = given.plus(diagonalRidge(given));
  return covariance.batch(() => {
    const open = copyVector(budgets);
    for (let i = 0; i < open.length; i++) if (!(limits.high[i] > 0)) open[i] = 0;
    const shares = toShares(open);
    const free = scaleVector(toShares(solveFreely(covariance, shares)), total);
    return violation(limits, free) < WEIGHT_TOLERANCE ? free : solveWithin(covariance, shares, limits, free);
  });
}

/** How far along a step every weight with a budget stays above zero. */
function stepLength(weights: Float64Array, step: Float64Array, budgets: Float64Array): number {
  let length = 1;
  for (let i = 0; i < step.length; i++) {
    if (budgets[i] > 0 && step[i] < 0) length = Math.min(length, (-0.9 * weights[i]) / step[i]);
  }
  return length;
}

/** Minimises ½xᵀΣx − Σ budgetᵢ log xᵢ by Newton's method (Spinu, 2013). */
function solveFreely(covariance: Covariance, budgets: Float64Array): Float64Array {
  const { size, variances } = covariance;
  const x = newVector(size);
  for (let i = 0; i < size; i++) x[i] = Math.sqrt(budgets[i] / variances[i]);
  const deviation = Math.sqrt(dot(x, covariance.times(x)));
  for (let i = 0; i < size; i++) x[i] /= deviation;
  const curvature = newVector(size);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const pull = covariance.times(x);
    let worst = 0;
    for (let i = 0; i < size; i++) {
      const hasBudget = budgets[i] > 0;
      pull[i] = hasBudget ? budgets[i] / x[i] - pull[i] : 0;
      curvature[i] = hasBudget ? budgets[i] / (x[i] * x[i]) : 0;
      if (hasBudget) worst = Math.max(worst, Math.abs((pull[i] * x[i]) / budgets[i]));
    }
    if (worst < TOLERANCE) break;
    const step = solveNewtonSystem(covariance, curvature, pull, Math.min(worst, 0.1));
    const length = stepLength(x, step, budgets);
    for (let i = 0; i < size; i++) x[i] += length * step[i];
  }
  return x;
}

/** (Σ + diag(curvature))⁻¹ × pull over the assets with a curvature, by preconditioned conjugate gradients. */
function solveNewtonSystem(
  covariance: Covariance,
  curvature: Float64Array,
  pull: Float64Array,
  accuracy: number,
): Float64Array {
  const { size, variances } = covariance;
  const [step, direction, inverse] = [newVector(size), newVector(size), newVector(size)];
  let product = 0;
  for (let i = 0; i < size; i++) {
    inverse[i] = curvature[i] > 0 ? 1 / (variances[i] + curvature[i]) : 0;
    direction[i] = inverse[i] * pull[i];
    product += direction[i] * pull[i];
  }
  const enough = product * accuracy ** 2;
  for (let round = 0; round < 2 * size && product > enough; round++) {
    const image = covariance.times(direction);
    for (let i = 0; i < size; i++) image[i] += curvature[i] * direction[i];
    const length = product / dot(direction, image);
    let next = 0;
    for (let i = 0; i < size; i++) {
      step[i] += length * direction[i];
      pull[i] -= length * image[i];
      next += inverse[i] * pull[i] * pull[i];
    }
    for (let i = 0; i < size; i++) direction[i] = inverse[i] * pull[i] + (next / product) * direction[i];
    product = next;
  }
  return step;
}

/** The same objective within limits, as a sequence of quadratic programmes. */
function solveWithin(
  covariance: Covariance,
  budgets: Float64Array,
  given: WeightLimits,
  start: Float64Array,
): Float64Array {
  const unwanted = { ...given, high: given.high.map((high, i) => (budgets[i] > 0 ? high : given.low[i])) };
  const limits = nearestWithin(unwanted, start) ? unwanted : given;
  const weights = start.slice();
  let target = start;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const variance = dot(weights, covariance.times(weights));
    const gains = budgets.map((budget, i) => (budget > 0 ? (2 * variance * budget) / weights[i] : 0));
    const curvature = gains.map((gain, i) => (gain > 0 ? gain / (2 * weights[i]) : 0));
    const problem = {
      covariance: covariance.plus(curvature),
      expectedReturns: gains,
      riskTolerance: 1,
      limits,
    };
    target = optimalWeights(problem, target) as Float64Array;
    const step = target.map((weight, i) => weight - weights[i]);
    if (step.every((change) => Math.abs(change) < (100 * TOLERANCE) / step.length)) break;
    const length = stepLength(weights, step, budgets);
    for (let i = 0; i < step.length; i++) weights[i] += length * step[i];
  }
  return target;
}
