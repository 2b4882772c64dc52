import { buildMarket } from "../data/build-market.js";
import { indexFrom, indexUpTo } from "../data/day.js";
import { findEarlyEnds, lateSymbols } from "../data/delistings.js";
import type { Market, Security } from "../data/market.js";

/** The runs of a search ask for the same calendar again and again. */
const latest = new WeakMap<Market, { readonly key: string; readonly narrowed: Market }>();

/**
 * The same market on the days of some of its symbols, which are then just as they would be in a folder of their own.
 * The others can still be read, as they stood on those days.
 */
export function narrowCalendar(market: Market, ids: readonly number[]): Market {
  const { securities, days } = market;
  if (ids.length === 0 || ids.length === securities.length) return market;
  if (ids.some((id) => securities[id].barCount === days.length)) return market;
  const key = ids.join();
  const known = latest.get(market);
  const narrowed = known?.key === key ? known.narrowed : rebuild(market, ids);
  latest.set(market, { key, narrowed });
  return narrowed;
}

function rebuild(market: Market, ids: readonly number[]): Market {
  const bars = ids.map((id) => market.securities[id]);
  const listed = new Set(
    bars.filter(({ delistedIndex }) => delistedIndex >= market.days.length).map(({ symbol }) => symbol),
  );
  // Only a file can be late. Arrays that run out mean a delisting.
  const late = market.folder === undefined ? listed : lateSymbols(findEarlyEnds(bars, listed));
  const own = buildMarket({ bars, late });
  if (own.days.length === market.days.length) return market;
  const placed = new Map(own.securities.map((security) => [security.symbol, security]));
  const securities = market.securities.map((security) => {
    const { firstIndex, delistedIndex, barAt } =
      placed.get(security.symbol) ?? placeOutsider(security, market.days, own.days);
    return { ...security, firstIndex, delistedIndex, barAt };
  });
  return { ...market, securities, days: own.days, dates: own.dates };
}

/** Such a symbol may have several bars from one day of the calendar to the next. */
function placeOutsider(
  { days, delistedIndex }: Security,
  whole: Int32Array,
  calendar: Int32Array,
): Pick<Security, "firstIndex" | "delistedIndex" | "barAt"> {
  const firstIndex = indexFrom(calendar, days[0]);
  const lastIndex = indexFrom(calendar, days[days.length - 1]);
  return {
    firstIndex,
    delistedIndex: delistedIndex < whole.length ? indexFrom(calendar, whole[delistedIndex]) : calendar.length,
    barAt: calendar.subarray(firstIndex, lastIndex + 1).map((day) => indexUpTo(days, day)),
  };
}
