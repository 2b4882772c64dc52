import { DAY_MILLISECONDS, type Day } from "../day.js";
import { TimeZone } from "./time-zone.js";

/** Which comes first in a date such as 01/02/2024. */
export type DateOrder = "day-first" | "month-first";

/** A date, and perhaps a time, as it was written. */
interface Stamp {
  readonly day: Day;
  /** Milliseconds since that day's midnight; NaN without a time. */
  readonly clock: number;
  /** Milliseconds ahead of UTC; NaN without a zone. */
  readonly offset: number;
}

const REMEMBERED_DATES = 30_000;
const HOUR = 3_600_000;
const EXCEL_EPOCH = -25_569;
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const ZONE_HOURS = new Map(
  Object.entries({
    z: 0,
    utc: 0,
    gmt: 0,
    est: -5,
    edt: -4,
    cdt: -5,
    pst: -8,
    pdt: -7,
    cet: 1,
    cest: 2,
    jst: 9,
  }),
);
/** These are winter or summer time according to the date. */
const SEASONAL_ZONES = new Map(
  Object.entries({ et: "America/New_York", ct: "America/Chicago", pt: "America/Los_Angeles" }),
);
/** News sites put the time first, as in `7:51 PM ET Fri, 12 February 2021`. */
const TIME_FIRST = /^(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?: (?:[ecp][sd]?t|utc|gmt))?),? (.+)$/;
const TIME =
  /(?:^|t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?([a-z]{1,4})? ?(?:([+-])(\d\d?):?(\d\d)?)?( \d{4})?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;

/** The day of a date from 1700 to 2199; NaN if there is no such date. */
function civilDay(year: number, month: number, date: number): Day {
  if (!(year >= 1700 && year < 2200 && month >= 1 && month <= 12 && date >= 1)) return NaN;
  const leap = (year & 3) === 0 && (year % 100 !== 0 || year === 2000) ? 1 : 0;
  if (date > DAYS_BEFORE_MONTH[month] - DAYS_BEFORE_MONTH[month - 1] + (month === 2 ? leap : 0)) return NaN;
  const past = year - 1;
  const leapDays = (past >> 2) - ((past / 100) | 0) + ((past / 400) | 0) + (month > 2 ? leap : 0);
  return past * 365 + leapDays + DAYS_BEFORE_MONTH[month - 1] + date - 719_163;
}

/** Reads exactly `YYYY-MM-DD` straight from bytes. NaN for anything else. */
export function parsePlainDay(bytes: Uint8Array, start: number, end: number): Day {
  if (end - start !== 10 || bytes[start + 4] !== 45 || bytes[start + 7] !== 45) return NaN;
  const year = twoDigits(bytes, start) * 100 + twoDigits(bytes, start + 2);
  return civilDay(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8));
}

function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - 48;
  const units = bytes[at + 1] - 48;
  return tens >>> 0 <= 9 && units >>> 0 <= 9 ? tens * 10 + units : -10_000;
}

/** Every file of a folder, and every symbol of a long file, spells the same few thousand dates. */
function remembering<Value>(parse: (text: string, order: DateOrder) => Value): typeof parse {
  const seen = { "day-first": new Map<string, Value>(), "month-first": new Map<string, Value>() };
  return (text, order) => {
    const known = seen[order].get(text);
    if (known !== undefined) return known;
    if (seen[order].size === REMEMBERED_DATES) seen[order].clear();
    const value = parse(text, order);
    if (value !== undefined) seen[order].set(text, value);
    return value;
  };
}

const parseDate = remembering(readDate);

/** Reads a date or a timestamp in any common spelling, a Unix time, or a spreadsheet's serial number. */
export const parseStamp: typeof readStamp = remembering(readStamp);

function readStamp(cell: string, order: DateOrder): Stamp | undefined {
  if (cell.length > 64) return undefined;
  const text = cell.toLowerCase().replace(/\s+/g, " ").replace(TIME_FIRST, "$2 $1");
  if (/^-?\d{5,19}(\.\d+)?$/.test(text)) return parseCount(text);
  const time = TIME.exec(text);
  const day = parseDate(time ? text.slice(0, time.index) + (time[9] ?? "") : text, order);
  if (Number.isNaN(day)) return undefined;
  if (!time) return { day, clock: NaN, offset: NaN };
  const clock = parseClock(time);
  const [zone, sign, hours, minutes] = time.slice(5);
  const seasonal = SEASONAL_ZONES.get(zone);
  if (seasonal && !Number.isNaN(clock)) {
    const wallTime = day * DAY_MILLISECONDS + clock;
    return { day, clock, offset: wallTime - TimeZone.named(seasonal).instant(wallTime) };
  }
  if (Number.isNaN(clock) || (zone && !ZONE_HOURS.has(zone)) || Number(hours) > 14) return undefined;
  const stated = sign && Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes ?? 0) * 60_000);
  return { day, clock, offset: typeof stated === "number" ? stated : (ZONE_HOURS.get(zone) ?? NaN) * HOUR };
}

function parseClock([, hours, minutes, seconds = "0", half]: RegExpExecArray): number {
  const second = Number(seconds.replace(",", "."));
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || second >= 61) return NaN;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  return hour * HOUR + Number(minutes) * 60_000 + Math.floor(second * 1000 + 1e-6);
}

/** The count of digits tells a serial number (5) from YYYYMM (6), YYYYMMDD (8) and a Unix time (9 or more). */
function parseCount(text: string): Stamp | undefined {
  const count = Number(text);
  const digits = text.replace(/^-|\..*/g, "").length;
  if (digits >= 9) {
    const time = Math.floor(count * 1000 ** (digits <= 10 ? 1 : digits <= 13 ? 0 : digits <= 16 ? -1 : -2));
    const day = Math.floor(time / DAY_MILLISECONDS);
    return Math.abs(day) < 50_000 ? { day, clock: time - day * DAY_MILLISECONDS, offset: 0 } : undefined;
  }
  if (digits === 5 && count >= 10_000 && count < 80_000) {
    const clock = text.includes(".") ? Math.round((count % 1) * 86_400) * 1000 : NaN;
    return { day: Math.floor(count) + EXCEL_EPOCH, clock, offset: NaN };
  }
  const day = parseDate(text.replace(/\.0+$/, ""), "day-first");
  return Number.isNaN(day) ? undefined : { day, clock: NaN, offset: NaN };
}

function readDate(text: string, order: DateOrder): Day {
  const compact = /^(\d{4})-?(\d\d)(?:-?(\d\d))?$/.exec(text);
  if (compact) return civilDay(Number(compact[1]), Number(compact[2]), Number(compact[3] ?? 1));
  const quarter = /^(\d{4})[- ]?q([1-4])$/.exec(text);
  if (quarter) return civilDay(Number(quarter[1]), Number(quarter[2]) * 3 - 2, 1);
  const parts = text
    .replace(WEEKDAY, "")
    .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
    .split(/[-/., 年月日]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/)
    .filter((part) => part !== "");
  const named = parts.findIndex((part) => part.length >= 3 && MONTHS.some((month) => month.startsWith(part)));
  const [name] = named < 0 ? [] : parts.splice(named, 1);
  if (!parts.every((part) => /^(\d\d?|\d{4})$/.test(part))) return NaN;
  const [first, second, third] = parts.map(Number);
  if (name !== undefined) {
    const month = MONTHS.findIndex((month) => month.startsWith(name)) + 1;
    if (parts.length === 1) return civilDay(first, month, 1);
    if (parts.length !== 2) return NaN;
    return parts[0].length === 4
      ? civilDay(first, month, second)
      : civilDay(fullYear(parts[1]), month, first);
  }
  if (parts.length !== 3) return NaN;
  if (parts[0].length === 4) return civilDay(first, second, third);
  const year = fullYear(parts[2]);
  return order === "day-first" ? civilDay(year, second, first) : civilDay(year, first, second);
}

/** Two digits mean 1950 to 2049. */
function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length === 2 ? year + (year < 50 ? 2000 : 1900) : year;
}

/** The only order in which a cell is a date; undefined for 2024-01-02, 01/02/2024 and text. */
export function detectDateOrder(text: string): DateOrder | undefined {
  const dayFirst = parseStamp(text, "day-first") !== undefined;
  if (dayFirst === (parseStamp(text, "month-first") !== undefined)) return undefined;
  return dayFirst ? "day-first" : "month-first";
}

export function readsAsDate(text: string): boolean {
  return (parseStamp(text, "day-first") ?? parseStamp(text, "month-first")) !== undefined;
}
