import * as z from "zod";
import { fraction } from "../core/options.js";
import { type Schedule, scheduleSchema } from "../market/schedule.js";

/** What every built-in model takes. */
export interface AlphaOptions {
  /** Tells two of a kind apart in one strategy. */
  readonly name?: string;
  /** When to update. Default: the strategy's `rebalance`. */
  readonly schedule?: Schedule;
  /** From 0 to 1: the probability, before it has any record, that it has skill. Default 0.25. */
  readonly trust?: number;
}

export function alphaShape(defaultName: string): {
  name: z.ZodDefault<z.ZodString>;
  schedule: z.ZodOptional<z.ZodType<Schedule>>;
  trust: z.ZodOptional<typeof fraction>;
} {
  return {
    name: z.string().min(1).default(defaultName),
    schedule: scheduleSchema.optional(),
    trust: fraction.optional(),
  };
}
