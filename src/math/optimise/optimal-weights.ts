import type { Covariance } from "../covariance/covariance.js";
import { dot } from "../linalg/matrix.js";
import { addScaled, inverseRoots, multiplyEntries, scaleVector, subtractVectors } from "../linalg/vector.js";
import { mean } from "../statistics.js";
import { solveByActiveSet } from "./active-set-solver.js";
import { DualNewton } from "./dual-newton.js";
import { findRoot } from "./find-root.js";
import { violation, WEIGHT_TOLERANCE } from "./weight-limits.js";
import {
  diagonalRidge,
  LARGEST_TOLERANCE_RATIO,
  netReturn,
  usualTolerance,
  type WeightProblem,
} from "./weight-problem.js";

/** √((w − centre)ᵀΣ(w − centre)) ≤ limit. */
export interface TrackingLimit {
  readonly centre: Float64Array;
  readonly limit: number;
}

/** With more factors than this, the active-set method is the quicker. */
const FEW_FACTORS = 64;
/** The dual method divides by each asset's own variance, and loses digits below this share of the mean variance. */
const LEAST_OWN_SHARE = 1e-4;
const ROOT_TOLERANCE = 1e-9;

/** Minimises ½wᵀΣw − gainsᵀw + costRate × Σ|w − the cost's centre| within the problem's limits. */
type QuadraticSolver = (gains: Float64Array, costRate: number) => Float64Array;

/**
 * Solves a `WeightProblem`. A `guess`, such as the last answer, saves time and does not change the result. For
 * maximum Sharpe the result is `undefined` if no portfolio within the limits has a positive net return. Where the
 * other limits leave no way to keep the tracking limit, the result is the portfolio that comes nearest to it.
 */
export function optimalWeights(
  given: WeightProblem,
  guess?: Float64Array,
  tracking?: TrackingLimit,
): Float64Array | undefined {
  const problem = { ...given, covariance: given.covariance.plus(diagonalRidge(given.covariance)) };
  const { covariance, riskTolerance } = problem;
  return covariance.batch(() => {
    const newton = dualSolver(problem);
    let start = guess;
    if (!newton) {
      start = solveByActiveSet(problem, guess);
      if (!start || !tracking || trackingError(covariance, start, tracking.centre) <= tracking.limit)
        return start?.slice();
    }
    const solve = withinTracking(problem, quadraticSolver(problem, newton, start), tracking);
    return (riskTolerance === "max-sharpe" ? maximiseSharpe(problem, solve) : solve(riskTolerance))?.slice();
  });
}

export function trackingError(covariance: Covariance, weights: Float64Array, centre: Float64Array): number {
  const tilt = subtractVectors(weights, centre);
  return Math.sqrt(Math.max(dot(tilt, covariance.times(tilt)), 0));
}

function dualSolver({ covariance, limits, cost }: WeightProblem): DualNewton | undefined {
  const form = covariance.factorForm;
  if (!form || form.loadings.columns > FEW_FACTORS) return undefined;
  const least = LEAST_OWN_SHARE * mean(covariance.variances);
  return form.own.every((variance) => variance > least)
    ? new DualNewton(form, limits, cost?.centre)
    : undefined;
}

function quadraticSolver(
  problem: WeightProblem,
  newton: DualNewton | undefined,
  guess?: Float64Array,
): QuadraticSolver {
  let last = guess;
  return (gains, rate) => {
    const cost = problem.cost && { ...problem.cost, rate };
    last =
      newton?.solve(gains, rate) ??
      (solveByActiveSet(
        { ...problem, expectedReturns: gains, riskTolerance: 1, cost },
        last,
      ) as Float64Array);
    return last;
  };
}

/**
 * The best weights for a risk tolerance. A tracking limit with multiplier κ adds ½κ(w − c)ᵀΣ(w − c) to the objective,
 * which is the same as keeping a share 1 ÷ (1 + κ) of the gains and costs, and giving the rest to Σc.
 */
function withinTracking(
  { covariance, expectedReturns, cost, limits }: WeightProblem,
  solve: QuadraticSolver,
  tracking: TrackingLimit | undefined,
): (riskTolerance: number) => Float64Array {
  const costRate = cost?.rate ?? 0;
  if (!tracking) return (tolerance) => solve(scaleVector(expectedReturns, tolerance), tolerance * costRate);
  const { centre, limit } = tracking;
  const pull = covariance.times(centre);
  let share = Number.NaN;
  return (tolerance) => {
    let weights = centre;
    const extra = subtractVectors(scaleVector(expectedReturns, tolerance), pull);
    const excess = (kept: number): number => {
      weights = solve(addScaled(pull, kept, extra), kept * tolerance * costRate);
      return trackingError(covariance, weights, centre) / limit - 1;
    };
    const atZero = violation(limits, centre) < WEIGHT_TOLERANCE ? -1 : excess(0);
    if (atZero >= 0) return weights;
    share ||= limit / unlimitedTracking(covariance, extra);
    share = findRoot(excess, { atZero, start: share || 1, largest: 1, tolerance: ROOT_TOLERANCE });
    return weights;
  };
}

/** Roughly the tracking error that these gains would cause without limits, taking the assets as independent. */
function unlimitedTracking({ variances }: Covariance, gains: Float64Array): number {
  const scores = multiplyEntries(gains, inverseRoots(variances));
  return Math.sqrt(dot(scores, scores));
}

/** The Sharpe ratio peaks at the risk tolerance that equals variance ÷ net return. */
function maximiseSharpe(
  problem: WeightProblem,
  solve: (riskTolerance: number) => Float64Array,
): Float64Array | undefined {
  let weights: Float64Array = new Float64Array(0);
  const start = usualTolerance(problem);
  const excess = (tolerance: number): number => {
    weights = solve(tolerance);
    return (tolerance * netReturn(problem, weights)) / dot(weights, problem.covariance.times(weights)) - 1;
  };
  findRoot(excess, {
    atZero: -1,
    start,
    largest: LARGEST_TOLERANCE_RATIO * start,
    tolerance: ROOT_TOLERANCE,
  });
  return netReturn(problem, weights) > 0 ? weights : undefined;
}
