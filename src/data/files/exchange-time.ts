import { InputError } from "../../core/errors.js";
import { DAY_MILLISECONDS } from "../day.js";
import type { ExchangeClock } from "./conventions.js";
import type { Stamps } from "./table.js";
import { TimeZone } from "./time-zone.js";

/** Both are NaN where a row has no date. */
interface Timing {
  /** Milliseconds since 1970, UTC. */
  readonly times: Float64Array;
  /** The first day whose close follows the time. */
  readonly knownOn: Float64Array;
}

/**
 * Places stamps against the exchange's close. A time without a zone is the exchange's, unless its column's
 * `heading` says UTC. A bare date is placed at that day's close.
 */
export function timeAgainstClose(
  { days, times: written }: Stamps,
  heading: string,
  { timeZone = "America/New_York", closeTime = "16:00" }: ExchangeClock,
): Timing {
  const zone = TimeZone.named(timeZone);
  const close = Date.parse(`1970-01-01T${closeTime.padStart(5, "0")}Z`);
  if (Number.isNaN(close)) throw new InputError(`The closing time is "${closeTime}". Write it as 16:00.`);
  const unstatedOffset = /utc|gmt/i.test(heading) ? 0 : NaN;
  const times = new Float64Array(days.length).fill(NaN);
  const knownOn = new Float64Array(days.length).fill(NaN);
  for (let row = 0; row < days.length; row++) {
    if (Number.isNaN(days[row])) continue;
    const midnight = days[row] * DAY_MILLISECONDS;
    // Tools write a bare date as midnight, and reading that as a time would reveal the day's posts early.
    if (written === undefined || !(written.clocks[row] > 0)) times[row] = zone.instant(midnight + close);
    else {
      const offset = Number.isNaN(written.offsets[row]) ? unstatedOffset : written.offsets[row];
      const wallTime = midnight + written.clocks[row];
      times[row] = Number.isNaN(offset) ? zone.instant(wallTime) : wallTime - offset;
    }
    knownOn[row] = Math.floor((zone.wallTime(times[row]) - close) / DAY_MILLISECONDS) + 1;
  }
  return { times, knownOn };
}
