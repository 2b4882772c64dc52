import * as z from "zod";
import { type Schedule, scheduleSchema } from "../market/schedule.js";

/** What every built-in model takes. */
export interface AlphaOptions {
  /** Tells two of a kind apart in one strategy. */
  readonly name?: string;
  /** When to update. Default: the strategy's `rebalance`. */
  readonly schedule?: Schedule;
}

export function alphaShape(defaultName: string): {
  name: z.ZodDefault<z.ZodString>;
  schedule: z.ZodOptional<z.ZodType<Schedule>>;
} {
  return { name: z.string().min(1).default(defaultName), schedule: scheduleSchema.optional() };
}
