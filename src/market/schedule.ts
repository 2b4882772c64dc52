import * as z from "zod";
import { count } from "../core/options.js";
import { type Period, periodNumber } from "../data/day.js";

/** Due on the run's first day, then on the first trading day of each period, or every so many bars. */
export type Schedule = "daily" | Period | number;

export const scheduleSchema: z.ZodType<Schedule> = z.union(
  [z.enum(["daily", "weekly", "monthly", "quarterly"]), count()],
  'must be "daily", "weekly", "monthly", "quarterly" or a whole number of bars',
);

const PERIODS_PER_YEAR = { weekly: 52, monthly: 12, quarterly: 4 };

/** The usual number of bars from one due day to the next. */
export function barsBetween(schedule: Schedule, barsPerYear: number): number {
  if (typeof schedule === "number") return schedule;
  return schedule === "daily" ? 1 : Math.max(1, Math.round(barsPerYear / PERIODS_PER_YEAR[schedule]));
}

const periodStarts = new WeakMap<Int32Array, Partial<Record<Period, Uint8Array>>>();

/** Whether a schedule is due at a calendar index, for a run that first trades at `firstIndex`. */
export function dueDays(
  schedule: Schedule,
  days: Int32Array,
  firstIndex: number,
): (index: number) => boolean {
  if (schedule === "daily") return () => true;
  if (typeof schedule === "number") return (index) => (index - firstIndex) % schedule === 0;
  const known = periodStarts.get(days) ?? {};
  periodStarts.set(days, known);
  known[schedule] ??= markPeriodStarts(days, schedule);
  const starts = known[schedule];
  return (index) => index === firstIndex || starts[index] === 1;
}

function markPeriodStarts(days: Int32Array, period: Period): Uint8Array {
  const periods = days.map((day) => periodNumber(day, period));
  return Uint8Array.from(periods, (value, index) => (value === periods[index - 1] ? 0 : 1));
}
