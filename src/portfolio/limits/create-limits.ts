import { InputError } from "../../core/errors.js";
import { BetaLimit, GrossExposureLimit, NetExposureLimit } from "./exposure-limits.js";
import type { Limit } from "./limit.js";
import { type LimitOptions, rangeEnds } from "./options.js";
import { ActiveSectorLimit, SectorCaps } from "./sector-limits.js";
import { ActiveWeightLimit, GroupLimit, WeightBound } from "./symbol-limits.js";

/** The limits that the options describe, apart from `maxTurnover`, which depends on the others. */
export function createLimits(options: LimitOptions): Limit[] {
  const {
    minWeight,
    maxWeight,
    maxGross,
    netExposure = 1,
    beta,
    sectorCaps,
    maxActiveWeight,
    maxActiveSector,
  } = options;
  const [leastNet, mostNet] = rangeEnds(netExposure);
  if (typeof minWeight === "number" && typeof maxWeight === "number" && minWeight > maxWeight) {
    throw new InputError(`minWeight ${minWeight} is above maxWeight ${maxWeight}. Loosen one of them.`);
  }
  if (maxGross !== undefined && maxGross < leastNet) {
    throw new InputError(
      `maxGross is ${maxGross}: must be at least ${leastNet}, as the weights sum to that (130/30 is 1.6).`,
    );
  }
  const needsShorts = leastNet < 0 || mostNet <= 0;
  const limits = [
    new NetExposureLimit(netExposure),
    new WeightBound("low", minWeight, needsShorts ? -1 : 0),
    new WeightBound("high", maxWeight, Infinity),
    new GrossExposureLimit(maxGross),
    beta !== undefined && new BetaLimit(beta),
    sectorCaps !== undefined && new SectorCaps(sectorCaps),
    maxActiveWeight !== undefined && new ActiveWeightLimit(maxActiveWeight),
    maxActiveSector !== undefined && new ActiveSectorLimit(maxActiveSector),
    ...(options.groups ?? []).map((group) => new GroupLimit(group)),
  ];
  return limits.filter((limit) => limit !== false);
}
