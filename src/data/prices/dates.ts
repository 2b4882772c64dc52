import { DAY_MILLISECONDS, weekday } from "../day.js";
import type { Stamps } from "../files/table.js";
import { TimeZone } from "../files/time-zone.js";
import type { PriceTable } from "./columns.js";

/**
 * Each row's date at the exchange. A date stands as written, unless it is a time in UTC other than midnight
 * and the exchange's zone was given.
 */
export function tradingDays(table: PriceTable, column: number, timeZone?: string): Stamps {
  const stamps = table.stamps(column, table.has("time") ? "time" : undefined);
  const { days, times } = stamps;
  if (times === undefined) return stamps;
  const zone = timeZone === undefined ? undefined : TimeZone.named(timeZone);
  const onWeekday = new Int32Array(7);
  for (let row = 0; row < days.length; row++) {
    if (times.offsets[row] !== 0 || !(times.clocks[row] > 0)) continue;
    const instant = days[row] * DAY_MILLISECONDS + times.clocks[row];
    if (zone) days[row] = zone.dayAt(instant);
    else onWeekday[weekday(days[row])]++;
  }
  const [friday, saturday, sunday] = onWeekday.subarray(4);
  if (sunday > 0 && saturday === 0 && (friday === 0 || sunday > 1)) {
    const row = days.findIndex((day) => weekday(day) === 6);
    const problem = "is a Sunday in UTC, so the exchange's date is another. Give its zone, as in";
    throw table.cellError(row, column, `${problem} --time-zone Australia/Sydney.`);
  }
  return stamps;
}
