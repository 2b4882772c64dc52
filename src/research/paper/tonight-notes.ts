import { listNames } from "../../core/lists.js";
import { indexFrom, parseDay } from "../../data/day.js";
import type { Market } from "../../data/market.js";
import type { Run } from "../../engine/run.js";
import { marketCalendar } from "../../market/calendar.js";
import { describeLatestNote, describeWarning } from "../result-notes.js";
import type { Player } from "./player.js";
import { type PaperDay, sumHoldings } from "./record.js";

/** What qualifies the latest evening's decisions, and what became of a broker's fills on the new days. */
export function noteTonight(
  { journal, broker: { index }, settings: { market } }: Run,
  { newDays, reported }: Player,
): string[] {
  const waiting = reported.pendingCount;
  return [
    ...newDays.flatMap(({ date, notes = [] }) => notes.map((note) => `${date}: ${note}`)),
    ...(waiting > 0
      ? [
          `Fills for days that are on record are kept, and will correct the account on its next day (${waiting} in all).`,
        ]
      : []),
    ...[...journal.notes].flatMap(([text, { indices }]) =>
      indices.has(index) ? describeLatestNote(text) : [],
    ),
    ...[...journal.warnings].flatMap(([warning, tally]) =>
      tally.indices.has(index) ? describeWarning(warning, tally, market) : [],
    ),
  ];
}

/** The splits and dividends that the data gained for a holding after their day was recorded. */
export function noteMissedActions(market: Market, days: readonly PaperDay[]): string[] {
  const { actions } = marketCalendar(market);
  const holdings = new Map<string, number>();
  const missed: string[] = [];
  for (const day of days) {
    for (const { id, action } of actions.get(indexFrom(market.days, parseDay(day.date))) ?? []) {
      const symbol = market.symbols[id];
      const type = action.split === 1 ? "dividend" : "split";
      const isBooked = day.events.some((event) => event.symbol === symbol && event.type === type);
      if (holdings.has(symbol) && !isBooked) missed.push(`a ${type} of ${symbol} on ${day.date}`);
    }
    sumHoldings([day], holdings);
  }
  return missed.length > 0 ? [`The data now has ${listNames(missed)}, which the record lacks.`] : [];
}
