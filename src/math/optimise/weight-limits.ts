import * as z from "zod";
import { newVector } from "../linalg/vector.js";
import { clamp, sum } from "../statistics.js";

/** How far a weight or a sum of weights may pass a limit through rounding. */
export const WEIGHT_TOLERANCE = 1e-11;

/** The schema of an upper limit on a weight. */
export const weightCap: z.ZodType<number> = z.custom<number>(
  (value) => typeof value === "number" && value > 0 && (value <= 1 || value === Infinity),
  "must be a fraction above 0 and up to 1 (write 35% as 0.35), or Infinity for no limit",
);

/** A cap, of at least 0, on the net weight of some assets. */
export interface GroupCap {
  readonly name: string;
  readonly assets: readonly number[];
  readonly cap: number;
}

/** Limits on weights that sum to 1. `Infinity` lifts an upper one. */
export interface WeightLimits {
  readonly minWeight: number;
  readonly maxWeight: number;
  /** On Σ|w|; at least 1. */
  readonly maxGross: number;
  /** No asset is in two groups. */
  readonly groups: readonly GroupCap[];
}

/** Σ|x − y|. */
export function distance(x: Float64Array, y: Float64Array): number {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += Math.abs(x[i] - y[i]);
  return total;
}

/**
 * The weights within the limits that take the least trading to reach, or a sentence on why there are none.
 * Each repair closes positions before it opens any, so that none works against the gross limit.
 */
export function nearestWithin(limits: WeightLimits, from: Float64Array): Float64Array | string {
  const { minWeight, maxWeight, maxGross, groups } = limits;
  const n = from.length;
  const weights = newVector(n);
  const everyAsset: number[] = [];
  for (let i = 0; i < n; i++) {
    weights[i] = clamp(from[i], minWeight, maxWeight);
    everyAsset.push(i);
  }
  const groupOf = new Array<number>(n).fill(groups.length);
  const room = groups.map(({ assets, cap }) => assets.reduce((left, i) => left - weights[i], cap));
  room.push(Infinity);
  for (const [group, { assets }] of groups.entries()) for (const i of assets) groupOf[i] = group;

  /** Trades up to `amount`, negative to sell, without passing each of `stops` in turn. Returns what is left. */
  function trade(assets: readonly number[], amount: number, ...stops: number[]): number {
    let left = amount;
    for (const stop of stops) {
      for (const i of assets) {
        if (Math.abs(left) < WEIGHT_TOLERANCE / 10) return 0;
        const gap = stop - weights[i];
        const change = amount > 0 ? Math.min(left, gap, room[groupOf[i]]) : Math.max(left, gap);
        if (change * amount <= 0) continue;
        weights[i] = change === gap ? stop : weights[i] + change;
        room[groupOf[i]] -= change;
        left -= change;
      }
    }
    return Math.abs(left) < WEIGHT_TOLERANCE / 10 ? 0 : left;
  }

  const flat = Math.max(minWeight, 0);
  for (const [group, { name, assets, cap }] of groups.entries()) {
    if (room[group] < 0 && trade(assets, room[group], flat, minWeight) < 0) {
      return `minWeight ${minWeight} on the ${assets.length} assets of ${name} is more than its sectorCaps ${cap}`;
    }
  }

  const cash = 1 - sum(weights);
  const left = cash > 0 ? trade(everyAsset, cash, 0, maxWeight) : trade(everyAsset, cash, flat, minWeight);
  if (left < 0) return `minWeight ${minWeight} on ${n} assets is more than the whole portfolio`;
  if (left > 0) {
    const full = groups.filter((_, group) => room[group] < WEIGHT_TOLERANCE);
    const names = full.map(({ name, cap }) => `${name} ${cap}`).join(", ");
    const causes = [
      ...(weights.includes(maxWeight) ? [`maxWeight ${maxWeight}`] : []),
      ...(full.length > 0 ? [`sectorCaps (${names})`] : []),
    ];
    const most = Number((1 - left).toPrecision(10));
    return `${causes.join(" and ")} on ${n} asset${n === 1 ? "" : "s"} can invest only ${most} of the portfolio`;
  }

  let excessShort = (1 - maxGross) / 2;
  for (let i = 0; i < n; i++) excessShort -= Math.min(weights[i], 0);
  for (let i = 0; i < n && excessShort > 0; i++) {
    const cover = Math.min(excessShort, -weights[i]);
    if (cover <= 0) continue;
    const group = groupOf[i];
    if (room[group] < cover) trade(groups[group].assets, room[group] - cover, 0);
    trade([i], cover, 0);
    excessShort -= cover;
  }
  trade(everyAsset, 1 - sum(weights), flat);
  return weights;
}
