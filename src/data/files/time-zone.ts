import { Info, type Zone } from "luxon";
import { InputError } from "../../core/errors.js";
import { DAY_MILLISECONDS, type Day } from "../day.js";

const MINUTE = 60_000;
const zones = new Map<string, TimeZone>();

/** An IANA name, or an offset such as `+09:00`. Luxon's names for the machine's own zone are none. */
function findZone(name: string): Zone | undefined {
  const zone = Info.normalizeZone(name.replace(/^[+-]/, "UTC$&"));
  return zone.isValid && !/^(local|system|default)$/i.test(name) ? zone : undefined;
}

export function isTimeZone(name: string): boolean {
  return findZone(name) !== undefined;
}

/** Converts between instants and a zone's wall clock, asking the system once a day and not once an instant. */
export class TimeZone {
  private readonly zone: Zone;
  private readonly offsets = new Map<number, number>();

  static named(name: string): TimeZone {
    const zone = zones.get(name) ?? new TimeZone(name);
    zones.set(name, zone);
    return zone;
  }

  private constructor(name: string) {
    const zone = findZone(name);
    if (zone === undefined) {
      throw new InputError(`The time zone "${name}" is unknown. Give a name such as America/New_York.`);
    }
    this.zone = zone;
  }

  /** The wall clock at an instant, as milliseconds since its own 1970-01-01 00:00. */
  wallTime(instant: number): number {
    const midnight = Math.floor(instant / DAY_MILLISECONDS) * DAY_MILLISECONDS;
    const offset = this.offsetAt(midnight);
    if (offset === this.offsetAt(midnight + DAY_MILLISECONDS)) return instant + offset;
    return instant + this.offsetAt(Math.floor(instant / MINUTE) * MINUTE);
  }

  /** The date in the zone at an instant. */
  dayAt(instant: number): Day {
    return Math.floor(this.wallTime(instant) / DAY_MILLISECONDS);
  }

  instant(wallTime: number): number {
    const guess = wallTime - (this.wallTime(wallTime) - wallTime);
    return wallTime - (this.wallTime(guess) - guess);
  }

  private offsetAt(instant: number): number {
    const minute = instant / MINUTE;
    let offset = this.offsets.get(minute);
    if (offset === undefined) {
      offset = Math.round(this.zone.offset(instant)) * MINUTE;
      this.offsets.set(minute, offset);
    }
    return offset;
  }
}
