import * as z from "zod";
import { isSameList } from "../core/lists.js";
import { parseDay, periodNumber } from "../data/day.js";
import type { Slice } from "../engine/strategy/stages.js";
import { type Schedule, schedulePeriod, scheduleSchema } from "../market/schedule.js";

/**
 * When a model is fitted again. A number is the least bars from one fit to the next. With a period, the first update
 * in each period fits, so `"month-end"` is the same as `"monthly"`.
 */
export type Refit = Schedule | "never";

export const refitSchema: z.ZodType<Refit> = z.union(
  [scheduleSchema, z.literal("never")],
  'must be "daily", "weekly", "monthly", "quarterly", "yearly", "never" or a whole number of bars',
);

/** Tells a model when to fit: at its first update, on a schedule, and when its inputs change. */
export class RefitClock {
  readonly #refit: Refit;
  #last?: { readonly date: string; readonly tradingDays: number; readonly inputs: readonly string[] };

  constructor(refit: Refit) {
    this.#refit = refit;
  }

  /** Whether a fit is due, in which case the clock starts again. `inputs` are the symbols that a fit is tied to. */
  tick(slice: Slice, inputs: readonly string[] = []): boolean {
    const due = this.#isDue(slice, inputs);
    if (due) this.#last = { date: slice.date, tradingDays: slice.history.tradingDays, inputs: [...inputs] };
    return due;
  }

  #isDue({ date, history }: Slice, inputs: readonly string[]): boolean {
    const last = this.#last;
    const refit = this.#refit;
    if (!last || refit === "daily" || !isSameList(inputs, last.inputs)) return true;
    if (refit === "never") return false;
    if (typeof refit === "number") return history.tradingDays - last.tradingDays >= refit;
    const period = schedulePeriod(refit);
    return periodNumber(parseDay(date), period) !== periodNumber(parseDay(last.date), period);
  }
}
