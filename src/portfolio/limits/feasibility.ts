import { InputError } from "../../core/errors.js";
import { newVector } from "../../math/linalg/vector.js";
import { nearestWithin } from "../../math/optimise/nearest.js";
import { slack, violation, WEIGHT_TOLERANCE, type WeightLimits } from "../../math/optimise/weight-limits.js";
import { sum } from "../../math/statistics.js";
import { type Constraint, mergeConstraints } from "./limit.js";

export function isFeasible(limits: WeightLimits): boolean {
  const equal = newVector(limits.low.length).fill(1 / limits.low.length);
  return violation(limits, equal) < WEIGHT_TOLERANCE / 10 || nearestWithin(limits, equal) !== undefined;
}

export function refuseLimits(date: string, reason: string): InputError {
  return new InputError(`On ${date} no portfolio keeps the limits: ${reason}. Loosen them.`);
}

/** Names a set of constraints that contradict each other, and from which none can be left out. */
export function describeConflict(constraints: readonly Constraint[], size: number): string {
  let conflict = constraints;
  for (const constraint of constraints.toReversed()) {
    const others = conflict.filter((other) => other !== constraint);
    if (!isFeasible(mergeConstraints(others, size))) conflict = others;
  }
  const assets = `${size} asset${size === 1 ? "" : "s"}`;
  const [budget, ...others] = conflict;
  const { high, sums } = mergeConstraints(others, size);
  if (
    budget === constraints[0] &&
    sums.length === 0 &&
    sum(high) < Infinity &&
    others.every(({ low }) => !low)
  ) {
    const most = Number(sum(high).toPrecision(10));
    return `${listConstraints(others)} on ${assets} can invest only ${most} of the portfolio`;
  }
  return `${listConstraints(conflict)} cannot hold${conflict.length > 1 ? " together" : ""} on ${assets}`;
}

export function listConstraints(constraints: readonly Constraint[]): string {
  return new Intl.ListFormat("en-GB").format(constraints.map(({ name }) => name));
}

/** How near to a limit a weight or a sum counts as resting on it. */
const TOUCHING = 1000 * WEIGHT_TOLERANCE;

/** The names of the constraints on which the weights rest. A fixed net exposure always binds, so it is left out. */
export function nameBinding(constraints: readonly Constraint[], weights: Float64Array): string[] {
  return constraints.flatMap(({ name, low, high, sums = [] }, place) => {
    let count = 0;
    for (let i = 0; (low || high) && i < weights.length; i++) {
      if (
        (low && Math.abs(weights[i] - low[i]) < TOUCHING) ||
        (high && Math.abs(high[i] - weights[i]) < TOUCHING)
      )
        count++;
    }
    if (count > 0) return [`${name} on ${count} symbol${count === 1 ? "" : "s"}`];
    return sums.some((limit) => !(place === 0 && limit.isExact) && slack(limit, weights) < TOUCHING)
      ? [name]
      : [];
  });
}
