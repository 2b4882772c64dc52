import { formatDay, parseDay, weekday } from "./day.js";
import type { Bars, EarlyEnd, EarlyEnds, Market } from "./market.js";

/** Prices that end this few days before the data's are late. */
const LONGEST_DELAY_DAYS = 7;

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

/** The market's notes for a run that ends on `date`, which leave out the prices that end after it. */
export function notesUpTo({ notes, earlyEnds }: Market, date: string): readonly string[] {
  if (earlyEnds === undefined) return notes;
  const last = parseDay(date);
  const [late, delisted] = [earlyEnds.late, earlyEnds.delisted].map((ends) =>
    ends.filter(({ day }) => day < last),
  );
  const onAll = describeEarlyEnds(earlyEnds);
  return [...notes.filter((note) => !onAll.includes(note)), ...describeEarlyEnds({ late, delisted, last })];
}
