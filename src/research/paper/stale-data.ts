import { listNames } from "../../core/lists.js";
import { formatDay, weekday } from "../../data/day.js";
import type { Security } from "../../data/market.js";
import { listSpells } from "../../engine/candidates.js";
import type { Settings } from "../settings.js";
import type { Leg } from "../simulate.js";

/** A holding whose file stops is not written off as delisted for this long, since the record could not take it back. */
const GRACE_DAYS = 31;

export interface StaleSymbol {
  readonly symbol: string;
  /** Of its last bar. */
  readonly date: string;
}

/** The holdings and the universe's candidates whose prices end before a leg does, although they are not known to be delisted. */
export function findStale(
  settings: Settings,
  { strategy, lastIndex }: Leg,
  held: ReadonlySet<string>,
): StaleSymbol[] {
  const { securities, days, folder } = settings.market;
  const spells = listSpells(settings, strategy.stages.symbols);
  const isStale = (security: Security, id: number): boolean => {
    const end = security.days[security.barCount - 1];
    if (end >= days[lastIndex] || security.delistedOn !== undefined || security.delistingReturn !== undefined)
      return false;
    const isLate = security.delistedIndex >= days.length;
    if (held.has(security.symbol))
      return isLate || (folder !== undefined && days[days.length - 1] - end <= GRACE_DAYS);
    return isLate && spells[id].some(([start, after]) => start <= lastIndex && lastIndex < after);
  };
  return securities
    .filter(isStale)
    .map(({ symbol, days }) => ({ symbol, date: formatDay(days[days.length - 1]) }));
}

/** None where only a weekend's bars are missing, as for shares beside a coin. */
export function describeStale(stale: readonly StaleSymbol[], lastDay: number): string | undefined {
  const friday = formatDay(lastDay - Math.max(weekday(lastDay) - 4, 0));
  if (stale.every(({ date }) => date >= friday)) return undefined;
  const names = listNames(stale.map(({ symbol, date }) => `${symbol} on ${date}`));
  return (
    `Stale data: the prices run to ${formatDay(lastDay)}, but end for ${names}. Update them before you trade, or ` +
    "give a delisting_return in actions.csv. Until then the later days are not recorded, and their orders may change."
  );
}
