import { median } from "../../math/median.js";
import { DAY_MILLISECONDS, type Day, periodNumber, sortGaps, weekday } from "../day.js";

const PUBLICATION_LAG_DAYS = 45;
/** A series whose values are usually fewer days apart than this is daily. */
export const LEAST_SLOW_GAP = 5;
const LEAST_TELLING_CHANGES = { monthly: 3, weekly: 8 };

/** The median number of days from one value to the next; NaN for one value. */
export function usualGap(days: Int32Array): number {
  const gaps = sortGaps(days);
  return gaps[(gaps.length - 1) >> 1] ?? NaN;
}

/**
 * The day from which each value is taken to be public: the next day if it is daily, and 45 days after its
 * period if it is slower. A series that was monthly in its early years is slow in those.
 */
export function assumePublication(days: Int32Array, overallGap: number): Float64Array {
  const regularGap = (from: number): number => {
    const [a, b, c] = [1, 2, 3].map((step) => days[from + step] - days[from + step - 1]);
    return Math.max(a, b, c) <= 1.2 * Math.min(a, b, c) ? median([a, b, c]) : 0;
  };
  return Float64Array.from(days, (day, at) => {
    const isDaily =
      overallGap < LEAST_SLOW_GAP &&
      !(days[at + 1] - day >= LEAST_SLOW_GAP || day - days[at - 1] >= LEAST_SLOW_GAP);
    const gap = isDaily ? 1 : Math.max(overallGap, regularGap(at), regularGap(at - 3));
    return gap < LEAST_SLOW_GAP ? day + 1 : periodEnd(day, gap) + PUBLICATION_LAG_DAYS;
  });
}

/** A week is dated by its end. A longer period is dated by its start, as at FRED, or late in its last month. */
function periodEnd(day: Day, gap: number): Day {
  if (gap < 25) return day;
  const date = new Date(day * DAY_MILLISECONDS);
  const months = date.getUTCDate() > 20 ? 1 : Math.round(gap / 30.44);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months, 0) / DAY_MILLISECONDS;
}

/**
 * Where a slow series was filled forward over daily rows, the rows at which it takes a new value. Those fall
 * on each month's first row, or each month's last, or on one day of each week. Undefined for any other series.
 */
export function findFilledRows(days: Int32Array, values: Float64Array): number[] | undefined {
  const changes: number[] = [];
  for (let at = 1; at < days.length; at++) {
    if (values[at] !== values[at - 1] && changes.push(at) > days.length / 4) return undefined;
  }
  const month = (at: number): number => periodNumber(days[at], "monthly");
  if (changes.length >= LEAST_TELLING_CHANGES.monthly) {
    const startsMonth = (at: number): boolean => month(at) !== month(at - 1);
    // A month that ends on a weekend is dated there, and shows on the next month's first row.
    const endsMonth = (at: number): boolean => periodNumber(days[at] + 3, "monthly") !== month(at);
    if (changes.every((at) => endsMonth(at) || startsMonth(at))) return [0, ...changes];
  }
  const weekdays = changes.map((at) => weekday(days[at]));
  const usual = median(weekdays);
  const isWeekly =
    changes.length >= Math.max(LEAST_TELLING_CHANGES.weekly, days.length / 14) &&
    weekdays.filter((day) => day === usual).length >= 0.85 * changes.length;
  return isWeekly ? [0, ...changes] : undefined;
}
