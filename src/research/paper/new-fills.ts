import { InputError } from "../../core/errors.js";
import { indexUpTo, parseDay } from "../../data/day.js";
import { symbolFinder } from "../../data/files/symbols.js";
import type { Market } from "../../data/market.js";
import { findRanges } from "../../market/bar-ranges.js";
import { SymbolTable } from "../../market/symbol-table.js";
import type { BrokerFill } from "./read-fills.js";
import type { ReportedFill } from "./record.js";

/** A fill this many times above or below its day's prices is in other units, or on another day. */
const FURTHEST_PRICE = 1.5;

/** The account's first day and its latest evening. */
interface Dates {
  readonly opened: string;
  readonly date: string;
}

/** Those of a broker's fills that the account does not have yet, oldest first. An export may repeat earlier ones. */
export function findNewFills(
  given: readonly BrokerFill[],
  known: readonly ReportedFill[],
  market: Market,
  { opened, date: latest }: Dates,
): { fills: ReportedFill[]; notes: string[] } {
  const find = symbolFinder(market.symbols);
  const key = ({ date, symbol, quantity, price }: ReportedFill): string =>
    JSON.stringify([date, symbol, quantity, price]);
  const repeats = new Map<string, number>();
  for (const fill of known) repeats.set(key(fill), (repeats.get(key(fill)) ?? 0) + 1);
  for (const { date } of given) parseDay(date, "The date of a fill");
  const fills: ReportedFill[] = [];
  for (const { date, symbol, quantity, price, fee = 0 } of given) {
    if (date <= opened || date > latest) continue;
    const fill = { date, symbol: find(symbol) ?? symbol, quantity, price, fee };
    const left = repeats.get(key(fill)) ?? 0;
    if (left > 0) repeats.set(key(fill), left - 1);
    else fills.push(checkPrice(fill, market));
  }
  const [early, late] = [
    given.filter(({ date }) => date <= opened),
    given.filter(({ date }) => date > latest),
  ];
  const notes = [
    early.length > 0 &&
      `Fills up to ${opened}, when the account opened, are left out (${early.length} in all).`,
    late.length > 0 &&
      `Fills after ${latest} are left out (${late.length} in all). Give them again once the data has their day.`,
  ];
  return {
    fills: fills.sort((a, b) => a.date.localeCompare(b.date)),
    notes: notes.filter((note) => note !== false),
  };
}

function checkPrice(fill: ReportedFill, market: Market): ReportedFill {
  const { date, symbol, price } = fill;
  const security = market.securities[SymbolTable.of(market).require(symbol, "The fills have")];
  const bar = indexUpTo(security.days, parseDay(date));
  const { high, low } = findRanges(security);
  if (price <= high[bar] * FURTHEST_PRICE && price >= low[bar] / FURTHEST_PRICE) return fill;
  const data = bar < 0 ? "has no price by then" : `has a close of ${security.close[bar]}`;
  throw new InputError(
    `${symbol} has a fill at ${price} on ${date}, where the data ${data}. Check its date, its currency, and any split since.`,
  );
}
