import { DateTime } from "luxon";
import * as z from "zod";
import { DAY_MILLISECONDS, type Day, guessNextDay, indexFrom, parseDay } from "../../data/day.js";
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

const UNITS: Record<string, "years" | "months" | "weeks" | "days"> = {
  y: "years",
  m: "months",
  w: "weeks",
  d: "days",
};

/** The day that is `times` each duration after `start`. A month on from 31 January is the end of February. */
export function after(start: Day, ...terms: readonly (readonly [Duration, times: number])[]): Day {
  const length = { years: 0, months: 0, weeks: 0, days: 0 };
  for (const [duration, times] of terms)
    length[UNITS[duration.slice(-1).toLowerCase()]] += Number.parseInt(duration, 10) * times;
  return (
    DateTime.fromMillis(start * DAY_MILLISECONDS, { zone: "utc" })
      .plus(length)
      .toMillis() / DAY_MILLISECONDS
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

/** The first trading day after a span. Past the data, it is a guess. */
export function dayAfter({ days }: Market, { lastIndex }: Span): Day {
  return days[lastIndex + 1] ?? guessNextDay(days);
}

export function toDateRange({ dates }: Market, { firstIndex, lastIndex }: Span): DateRange {
  return { from: dates[firstIndex], to: dates[lastIndex] };
}
