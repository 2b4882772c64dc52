import * as z from "zod";
import { DAY_MILLISECONDS, type Day, indexFrom, parseDay, weekday } from "../../data/day.js";
import type { Market } from "../../data/market.js";
import type { Span } from "../span.js";
import type { DateRange } from "./results.js";

/** A length of calendar time, such as `"2y"`, `"6m"`, `"4w"` or `"90d"`. */
export type Duration = `${number}${"y" | "m" | "w" | "d"}`;

const DURATION = /^([1-9]\d{0,3})([ymwd])$/i;

export const durationSchema: z.ZodType<Duration> = z.custom<Duration>(
  (value) => typeof value === "string" && DURATION.test(value),
  "must be a whole number of years, months, weeks or days, such as 2y, 6m, 4w or 90d",
);

const UNITS: Record<string, { months: number; days: number }> = {
  y: { months: 12, days: 0 },
  m: { months: 1, days: 0 },
  w: { months: 0, days: 7 },
  d: { months: 0, days: 1 },
};

/** The day that is `times` each duration after `start`. A month on from 31 January is the end of February. */
export function after(start: Day, ...terms: readonly (readonly [Duration, times: number])[]): Day {
  let months = 0;
  let days = 0;
  for (const [duration, times] of terms) {
    const unit = UNITS[duration.slice(-1).toLowerCase()];
    months += unit.months * Number.parseInt(duration, 10) * times;
    days += unit.days * Number.parseInt(duration, 10) * times;
  }
  const date = new Date(start * DAY_MILLISECONDS);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + months];
  return (
    Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)) / DAY_MILLISECONDS + days
  );
}

/** The day from which windows are counted: the one asked for, even if it is a holiday, or else the span's first. */
export function windowOrigin({ days }: Market, span: Span, from: string | undefined): Day {
  return from === undefined ? days[span.firstIndex] : parseDay(from);
}

/** The trading days from `start` up to but not including `end`. */
export function spanBetween({ days }: Market, start: Day, end: Day): Span {
  return { firstIndex: indexFrom(days, start), lastIndex: indexFrom(days, end) - 1 };
}

/** The first trading day after a span. Past the data, that is taken to be the next weekday. */
export function dayAfter({ days }: Market, { lastIndex }: Span): Day {
  return days[lastIndex + 1] ?? days[lastIndex] + (weekday(days[lastIndex]) === 4 ? 3 : 1);
}

export function toDateRange({ dates }: Market, { firstIndex, lastIndex }: Span): DateRange {
  return { from: dates[firstIndex], to: dates[lastIndex] };
}
