import { type Day, formatDay, weekday } from "./day.js";
import type { Bars } from "./market.js";

/** Prices that end this few days before the data's are late. */
const LONGEST_DELAY_DAYS = 7;

/** The symbols whose prices end before the data's, although it states no delisting. */
export interface EarlyEnds {
  readonly late: readonly EarlyEnd[];
  readonly delisted: readonly EarlyEnd[];
  /** The data's last day. */
  readonly last: Day;
}

interface EarlyEnd {
  readonly symbol: string;
  /** Of its last bar. */
  readonly day: Day;
}

/** `stillListed` are known to trade again after the data's end. */
export function findEarlyEnds(bars: readonly Bars[], stillListed?: ReadonlySet<string>): EarlyEnds {
  const ends = bars.map(({ symbol, days, delistedOn }) => ({
    symbol,
    day: days[days.length - 1],
    delistedOn,
  }));
  const last = ends.reduce((latest, { day }) => Math.max(latest, day), -Infinity);
  const early = ends
    .filter(({ day, delistedOn }) => day < last && delistedOn === undefined)
    .sort((a, b) => a.day - b.day || (a.symbol < b.symbol ? -1 : 1));
  const isLate = ({ symbol, day }: EarlyEnd): boolean =>
    last - day <= LONGEST_DELAY_DAYS || (stillListed?.has(symbol) ?? false);
  return { late: early.filter(isLate), delisted: early.filter((end) => !isLate(end)), last };
}

export function lateSymbols({ late }: EarlyEnds): Set<string> {
  return new Set(late.map(({ symbol }) => symbol));
}

/** Notes for results. A symbol that lacks only a weekend's bars needs none. */
export function describeEarlyEnds({ late, delisted, last }: EarlyEnds): string[] {
  const list = (ends: readonly EarlyEnd[]): string =>
    ends.map(({ symbol, day }) => `${symbol} on ${formatDay(day)}`).join(", ");
  const behind = late.filter(({ day }) => weekday(day) < 4 || weekday(day) + last - day > 6);
  const notes: string[] = [];
  if (delisted.length > 0) {
    notes.push(
      `Prices that end early are taken as delisted, and paid out at the last close: ${list(delisted)}. ` +
        "Update any file that is only stale, or give a delisting_return in actions.csv.",
    );
  }
  if (behind.length > 0) {
    notes.push(
      `Prices that end just before the others are taken as late, and held at the last close: ${list(behind)}.`,
    );
  }
  return notes;
}
