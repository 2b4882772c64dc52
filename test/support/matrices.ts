import { estimateCovariance } from "../../src/math/covariance/estimate-covariance.js";
import type { Random } from "../../src/math/random.js";

/** Daily returns of `assets` that share one factor, a window an asset. */
export function factorReturns(random: Random, assets: number, bars: number) {
  const factor = Float64Array.from({ length: bars }, () => 0.01 * random.normal());
  return Array.from({ length: assets }, () => {
    const beta = 0.5 + random.uniform();
    const noise = 0.005 + 0.02 * random.uniform();
    return factor.map((move) => 0.0003 + beta * move + noise * random.normal());
  });
}

/** An annual sample covariance, which is singular unless `bars` exceeds `assets`. */
export function randomCovariance(random: Random, assets: number, bars = 2 * assets + 10) {
  return estimateCovariance(factorReturns(random, assets, bars), { method: "sample", scale: 252 });
}

/** The largest gap between two lists of numbers, flat or nested; NaN if their lengths differ. */
export function gap(actual: Iterable<number | number[]>, expected: Iterable<number | number[]>) {
  const [ours, theirs] = [[...actual].flat(), [...expected].flat()];
  if (ours.length !== theirs.length) return Number.NaN;
  return ours.reduce((worst, value, i) => Math.max(worst, Math.abs(value - theirs[i])), 0);
}
