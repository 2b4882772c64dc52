import { InputError } from "../../core/errors.js";
import { copyVector, newVector } from "../linalg/vector.js";
import { clamp, mean } from "../statistics.js";
import { ActiveSet, type Release } from "./active-set.js";
import { leastTradeWithin, nearestWithin } from "./nearest.js";
import { violation, WEIGHT_TOLERANCE, type WeightLimits } from "./weight-limits.js";
import { LARGEST_TOLERANCE_RATIO, type WeightProblem } from "./weight-problem.js";

/** How many rounds block pivoting may go without a new low in the number of wrong guesses. */
const PATIENCE = 6;
const MIN_RELEASES = 16;

/** Solves a `WeightProblem` whose covariance is positive definite, whatever its form. */
export function solveByActiveSet(problem: WeightProblem, guess?: Float64Array): Float64Array | undefined {
  const active = new ActiveSet(problem);
  const { weights, isOptimal } = pivotBlocks(active, guess ?? firstGuess(problem));
  const feasible = isOptimal ? weights : feasibleStart(problem.limits, weights);
  if (!feasible) throw new InputError("No portfolio keeps the limits.");
  const best = isOptimal ? weights : descend(active, feasible);
  for (let i = 0; i < best.length; i++) best[i] = clamp(best[i], active.low[i], active.high[i]);
  return problem.riskTolerance === "max-sharpe" && !(active.netReturn(best) > 0) ? undefined : best;
}

/** A turnover limit, which comes last, may leave too little room to project onto. The least trade is within it. */
function feasibleStart(limits: WeightLimits, near: Float64Array): Float64Array | undefined {
  // On a singular covariance, pivoting can leave weights so large that projecting them would lose every digit.
  const nearest = nearestWithin(
    limits,
    near.map((weight) => clamp(weight, -1, 1)),
  );
  const held = limits.sums.at(-1)?.centre;
  if (nearest || !held) return nearest;
  const least = leastTradeWithin({ ...limits, sums: limits.sums.slice(0, -1) }, held);
  return least && violation(limits, least) < WEIGHT_TOLERANCE ? least : undefined;
}

/** Equal weights on the few assets that look best alone. */
function firstGuess({ covariance, expectedReturns, limits }: WeightProblem): Float64Array {
  const n = expectedReturns.length;
  const scores = newVector(n);
  for (let i = 0; i < n; i++) scores[i] = expectedReturns[i] / Math.sqrt(covariance.variances[i]) || 0;
  const count = Math.min(n, Math.max(MIN_RELEASES, Math.ceil(2 / mean(limits.high))));
  const least = copyVector(scores).sort()[n - count];
  const guess = newVector(n);
  for (let i = 0, left = count; i < n && left > 0; i++)
    if (scores[i] >= least && left--) guess[i] = 1 / count;
  return guess;
}

/**
 * Block principal pivoting (Júdice and Pires, 1994): corrects every wrong guess at once. It usually ends in a
 * few rounds whatever the size, but it can cycle, and then gives the best weights that it saw.
 */
function pivotBlocks(active: ActiveSet, start: Float64Array): { weights: Float64Array; isOptimal: boolean } {
  const { low, high, sums, isBinding } = active;
  active.placeAt(start);
  let best = start;
  let fewest = Infinity;
  let maxTolerance = 4 * active.usualTolerance;
  for (let patience = PATIENCE; patience > 0; patience--) {
    const candidate = active.solve(maxTolerance);
    const { weights, riskTolerance, space } = candidate;
    if (space.inconsistency > WEIGHT_TOLERANCE) break;
    const releases = active.releases(candidate);
    let wrong = releases.length + (riskTolerance === maxTolerance ? 1 : 0);
    for (const [k, sum] of sums.entries()) {
      if (isBinding[k] || active.slack(sum, weights) >= -WEIGHT_TOLERANCE) continue;
      isBinding[k] = true;
      wrong++;
    }
    for (let i = 0; i < weights.length; i++) {
      if (weights[i] >= low[i] - WEIGHT_TOLERANCE && weights[i] <= high[i] + WEIGHT_TOLERANCE) continue;
      active.pin(i, weights[i]);
      wrong++;
    }
    if (wrong === 0) return { weights, isOptimal: true };
    releaseStrongest(active, releases);
    maxTolerance = 4 * Math.max(riskTolerance, active.usualTolerance);
    if (wrong < fewest) [best, fewest, patience] = [weights, wrong, PATIENCE + 1];
  }
  return { weights: best, isOptimal: false };
}

/**
 * The primal active-set method, which keeps every limit and never makes the objective worse. Where it stalls
 * on a corner, it changes one limit at a time, lowest first, which is Bland's rule against cycling.
 */
function descend(active: ActiveSet, start: Float64Array): Float64Array {
  const weights = start.slice();
  active.placeAt(weights);
  let stalls = 0;
  for (let rounds = 1000 + 100 * weights.length; rounds > 0; rounds--) {
    const candidate = active.solve(LARGEST_TOLERANCE_RATIO * active.usualTolerance);
    const isCareful = stalls > 2;
    const { share, isBlocked } = advance(active, weights, candidate.weights, isCareful);
    for (let i = 0; i < weights.length; i++) {
      const change = share * (candidate.weights[i] - weights[i]);
      if (Math.abs(change) > WEIGHT_TOLERANCE) stalls = 0;
      weights[i] += change;
    }
    if (isBlocked) continue;
    const releases = active.releases(candidate);
    if (releases.length === 0) return candidate.weights;
    releaseStrongest(active, ++stalls > 2 ? releases.slice(0, 1) : releases);
  }
  throw new Error("The optimiser did not converge.");
}

/** Finds what share of the way to `target` keeps the limits, and makes active those that stop it there. */
function advance(
  active: ActiveSet,
  weights: Float64Array,
  target: Float64Array,
  onlyFirst: boolean,
): { share: number; isBlocked: boolean } {
  const { low, high, sums, isBinding } = active;
  const n = weights.length;
  let share = 1;
  let blockers: number[] = [];
  function consider(index: number, slackNow: number, slackThen: number): void {
    if (slackThen >= -WEIGHT_TOLERANCE) return;
    const reach = slackNow > WEIGHT_TOLERANCE / 100 ? slackNow / (slackNow - slackThen) : 0;
    if (reach < share) [share, blockers] = [reach, [index]];
    else if (reach === share && !onlyFirst) blockers.push(index);
  }
  for (let i = 0; i < n; i++) {
    if (target[i] < low[i]) consider(i, weights[i] - low[i], target[i] - low[i]);
    else if (target[i] > high[i]) consider(i, high[i] - weights[i], high[i] - target[i]);
  }
  for (const [k, sum] of sums.entries()) {
    if (!isBinding[k]) consider(n + k, active.slack(sum, weights), active.slack(sum, target));
  }
  for (const index of blockers) {
    if (index < n) active.pin(index, target[index]);
    else isBinding[index - n] = true;
  }
  return { share, isBlocked: blockers.length > 0 };
}

/**
 * At most triples the free weights, so that a concentrated portfolio never pays for a large factorisation,
 * unless most pinned weights want to move, which is the mark of a broad one.
 */
function releaseStrongest(active: ActiveSet, releases: Release[]): void {
  const { low, high } = active;
  let free = 0;
  for (let i = 0; i < low.length; i++) if (low[i] < high[i]) free++;
  const most = Math.max(MIN_RELEASES, 2 * free);
  const isBroad = releases.length > 0.6 * (low.length - free);
  if (releases.length > most && !isBroad) releases.sort((a, b) => b.pull - a.pull).length = most;
  for (const release of releases) active.release(release);
}
