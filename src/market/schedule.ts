import * as z from "zod";
import { count } from "../core/options.js";
import { remember } from "../core/remember.js";
import { guessNextDay, type Period, periodNumber } from "../data/day.js";

const PERIODS = {
  weekly: "weekly",
  monthly: "monthly",
  quarterly: "quarterly",
  yearly: "yearly",
  "week-end": "weekly",
  "month-end": "monthly",
  "quarter-end": "quarterly",
  "year-end": "yearly",
} as const satisfies Record<string, Period>;

type CalendarSchedule = keyof typeof PERIODS;

/** Due on the run's first day, then on the first or the last trading day of each period, or every so many bars. */
export type Schedule = "daily" | CalendarSchedule | number;

const NAMES = ["daily", ...(Object.keys(PERIODS) as CalendarSchedule[])] as const;

export const scheduleSchema: z.ZodType<Schedule> = z.union(
  [z.enum(NAMES), count()],
  `must be ${NAMES.map((name) => `"${name}"`).join(", ")} or a whole number of bars`,
);

const PERIODS_PER_YEAR = { weekly: 52, monthly: 12, quarterly: 4, yearly: 1 };

export function schedulePeriod(schedule: CalendarSchedule): Period {
  return PERIODS[schedule];
}

/** The usual number of bars from one due day to the next. */
export function barsBetween(schedule: Schedule, barsPerYear: number): number {
  if (typeof schedule === "number") return schedule;
  return schedule === "daily"
    ? 1
    : Math.max(1, Math.round(barsPerYear / PERIODS_PER_YEAR[PERIODS[schedule]]));
}

type Marks = Partial<Record<CalendarSchedule, Uint8Array>>;

const marks = new WeakMap<Int32Array, Marks>();

/** Whether a schedule is due at a calendar index, for a run that first trades at `firstIndex`. */
export function dueDays(
  schedule: Schedule,
  days: Int32Array,
  firstIndex: number,
): (index: number) => boolean {
  if (schedule === "daily") return () => true;
  if (typeof schedule === "number") return (index) => (index - firstIndex) % schedule === 0;
  const known = remember(marks, days, (): Marks => ({}));
  known[schedule] ??= markDueDays(days, schedule);
  const isDue = known[schedule];
  return (index) => index === firstIndex || isDue[index] === 1;
}

function markDueDays(days: Int32Array, schedule: CalendarSchedule): Uint8Array {
  const period = PERIODS[schedule];
  const periods = Int32Array.from([...days, guessNextDay(days)], (day) => periodNumber(day, period));
  const neighbour = schedule === period ? -1 : 1;
  return Uint8Array.from(days, (_, index) => (periods[index] === periods[index + neighbour] ? 0 : 1));
}
