import * as z from "zod";
import { count, fraction, limit } from "../../core/options.js";
import { type CovarianceSettings, covarianceShape } from "../../market/covariance-estimator.js";
import { type AllocationOptions, allocationShape } from "../allocator.js";

export interface BlackLittermanOptions extends AllocationOptions, CovarianceSettings {
  /** Whether each alpha's confidence comes from its record, and not from what it states. Default true. */
  readonly calibrate?: boolean;
  /** The bars before a run's first day over which the alphas build their records. Default 756. */
  readonly recordBars?: number;
  /** The short memory: the time within which a skill that comes and goes has an even chance of changing. Default 1,260. */
  readonly recordHalfLifeBars?: number;
  /** The most annual risk that the views may add against the no-view portfolio. Default 0.05; Infinity lifts it. */
  readonly maxTrackingError?: number;
  /** The share of the previous rebalance's shift from the prior that carries into this one. Default 0. */
  readonly viewDamping?: number;
  /** The market portfolio, in place of the caps: a weight for every symbol, scaled to add up to 1. */
  readonly marketWeights?: Readonly<Record<string, number>>;
  /** Whether weights use the `"prior"` covariance (the default), or add the `"posterior"` mean's to it. */
  readonly weightsFrom?: "prior" | "posterior";
  /** The prior's uncertainty, as a multiple of the covariance. Default 0.05. */
  readonly tau?: number;
}

export const blackLittermanShape = {
  ...allocationShape,
  calibrate: z.boolean().default(true),
  recordBars: count(0).default(756),
  recordHalfLifeBars: limit.default(1260),
  maxTrackingError: limit
    .refine(
      (value) => value <= 0.5 || value === Infinity,
      "must be a fraction (write 5% as 0.05), or Infinity",
    )
    .default(0.05),
  viewDamping: fraction.lt(1, "must be below 1").default(0),
  marketWeights: z.record(z.string(), z.number().min(0, "must be at least 0")).optional(),
  ...covarianceShape,
  weightsFrom: z.enum(["prior", "posterior"]).default("prior"),
  tau: fraction.positive().default(0.05),
};
