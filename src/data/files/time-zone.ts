import { InputError } from "../../math/errors.js";
import { DAY_MILLISECONDS } from "../day.js";

const MINUTE = 60_000;
const zones = new Map<string, TimeZone>();

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en-US", { timeZone: name }));
  } catch {
    return false;
  }
}

/** Converts between instants and a zone's wall clock, asking the system once a day and not once an instant. */
export class TimeZone {
  private readonly format: Intl.DateTimeFormat;
  private readonly offsets = new Map<number, number>();

  static named(name: string): TimeZone {
    const zone = zones.get(name) ?? new TimeZone(name);
    zones.set(name, zone);
    return zone;
  }

  private constructor(name: string) {
    if (!isTimeZone(name)) {
      throw new InputError(`The time zone "${name}" is unknown. Give a name such as America/New_York.`);
    }
    this.format = new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
  }

  /** The wall clock at an instant, as milliseconds since its own 1970-01-01 00:00. */
  wallTime(instant: number): number {
    const midnight = Math.floor(instant / DAY_MILLISECONDS) * DAY_MILLISECONDS;
    const offset = this.offsetAt(midnight);
    if (offset === this.offsetAt(midnight + DAY_MILLISECONDS)) return instant + offset;
    return instant + this.offsetAt(Math.floor(instant / MINUTE) * MINUTE);
  }

  instant(wallTime: number): number {
    const guess = wallTime - (this.wallTime(wallTime) - wallTime);
    return wallTime - (this.wallTime(guess) - guess);
  }

  private offsetAt(instant: number): number {
    const minute = instant / MINUTE;
    let offset = this.offsets.get(minute);
    if (offset === undefined) {
      const [, sign = "+", hours = 0, minutes = 0] =
        /GMT([+-])(\d+):(\d+)/.exec(this.format.format(instant)) ?? [];
      offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
      this.offsets.set(minute, offset);
    }
    return offset;
  }
}
