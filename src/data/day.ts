import { InputError } from "../core/errors.js";
import { countUpTo } from "../math/statistics.js";

/** A calendar date, as the number of days since 1970-01-01. */
export type Day = number;

export const DAY_MILLISECONDS = 86_400_000;

/** Where the first day on or after `day` is among ascending days. */
export function indexFrom(days: Int32Array, day: Day): number {
  return countUpTo(days, day - 1);
}

/** Where the last day on or before `day` is among ascending days; −1 if there is none. */
export function indexUpTo(days: Int32Array, day: Day): number {
  return countUpTo(days, day) - 1;
}

export function formatDay(day: Day): string {
  return new Date(day * DAY_MILLISECONDS).toISOString().slice(0, 10);
}

/** Reads a `YYYY-MM-DD` date. `what` names it in the error. */
export function parseDay(date: string, what = "The date"): Day {
  const day = Date.parse(date) / DAY_MILLISECONDS;
  if (Number.isInteger(day) && formatDay(day) === date) return day;
  throw new InputError(`${what} is ${JSON.stringify(date)}, which is not a date written as YYYY-MM-DD.`);
}

/** 0 for Monday to 6 for Sunday. */
export function weekday(day: Day): number {
  return (((day + 3) % 7) + 7) % 7;
}

/** The days from each of some ascending days to the next, shortest first. */
export function sortGaps(days: Int32Array): Int32Array {
  return days
    .subarray(1)
    .map((day, at) => day - days[at])
    .sort();
}

/** The trading day after the data's last: the next weekday, unless the bars are of every day, or a week or more apart. */
export function guessNextDay(days: Int32Array): Day {
  const last = days[days.length - 1];
  const recent = days.subarray(-8);
  const gaps = sortGaps(recent);
  if (gaps[0] >= 5) return last + gaps[gaps.length - 1];
  const tradesAtWeekends = recent.some((day) => weekday(day) >= 5);
  return last + (weekday(last) === 4 && !tradesAtWeekends ? 3 : 1);
}

export type Period = "weekly" | "monthly" | "quarterly" | "yearly";

/** A number that is the same for all days of one period. Weeks start on Monday. */
export function periodNumber(day: Day, period: Period): number {
  if (period === "weekly") return day - weekday(day);
  const date = new Date(day * DAY_MILLISECONDS);
  const month = date.getUTCFullYear() * 12 + date.getUTCMonth();
  return period === "monthly" ? month : Math.floor(month / (period === "quarterly" ? 3 : 12));
}

/** `count` consecutive weekdays, from `first` on. */
export function weekdaysFrom(first: Day, count: number): Int32Array {
  const days = new Int32Array(count);
  for (let day = first, i = 0; i < count; day++) if (weekday(day) < 5) days[i++] = day;
  return days;
}
