import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { type ClusterDistance, hierarchicalWeights } from "../../math/allocate/hierarchical.js";
import type { WeightLimits } from "../../math/optimise/weight-limits.js";
import type { LimitSetting } from "../limits/limit.js";
import {
  RiskBasedModel,
  type RiskBasedOptions,
  refuseShorts,
  riskBasedShape,
  withoutRiskless,
} from "./risk-based-model.js";

/** It optimises nothing, so it can keep only the limits on single weights. */
const SUM_LIMITS = ["maxGross", "beta", "sectorCaps", "maxActiveSector", "groups", "maxTurnover"] as const;

export interface HierarchicalRiskParityOptions extends Omit<RiskBasedOptions, (typeof SUM_LIMITS)[number]> {
  /** `"columns"` (the default) clusters as the original paper does, and `"correlation"` as most libraries do. */
  readonly distance?: ClusterDistance;
}

const NAME = "HierarchicalRiskParity";
const shape = { ...riskBasedShape, distance: z.enum(["columns", "correlation"]).default("columns") };

/** Shares the portfolio out along a tree of correlated assets, without inverting the covariance (López de Prado, 2016). */
export class HierarchicalRiskParity extends RiskBasedModel {
  readonly #distance: ClusterDistance;

  constructor(options?: HierarchicalRiskParityOptions) {
    const checked = parseOptions(NAME, shape, options);
    const refused = SUM_LIMITS.find((limit) => checked[limit] !== undefined);
    if (refused)
      throw new InputError(
        `${NAME} cannot take ${refused}, since it can limit only single weights. RiskParity can.`,
      );
    refuseShorts(NAME, checked);
    super(NAME, checked);
    this.#distance = checked.distance;
  }

  protected solve(setting: LimitSetting, limits: WeightLimits): Float64Array {
    return hierarchicalWeights(
      setting.covariance,
      withoutRiskless(setting, limits),
      limits.sums[0].limit,
      this.#distance,
    );
  }
}
