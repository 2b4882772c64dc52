import { indexFrom } from "../data/day.js";
import type { Market } from "../data/market.js";
import { marketCalendar, type Spell } from "../market/calendar.js";
import { SymbolTable } from "../market/symbol-table.js";

export interface UniverseScope {
  readonly market: Market;
  /** Narrows every universe to these. */
  readonly symbols?: readonly string[];
  /** Left out of the default universe. */
  readonly benchmark?: string;
}

/** By symbol id, the spells in which it is a candidate for a universe. */
export type Candidacy = readonly (readonly Spell[])[];

/** A `fixed` list stands in place of the data's membership, and may include the benchmark. */
export function listSpells(
  { market, symbols, benchmark }: UniverseScope,
  fixed: readonly string[] | undefined,
): Candidacy {
  const { listed, members } = marketCalendar(market);
  const ids = SymbolTable.of(market);
  const allowed = symbols && ids.flag(symbols, "The run's symbols include");
  const chosen = fixed && ids.flag(fixed, "The universe names");
  return market.symbols.map((symbol, id) => {
    if (allowed?.[id] === 0) return [];
    if (chosen) return chosen[id] === 1 ? listed[id] : [];
    return symbol === benchmark ? [] : members[id];
  });
}

/** The first calendar index at which some candidate has `warmUpBars`; Infinity if none ever does. */
export function findFirstReady({ securities, days }: Market, spells: Candidacy, warmUpBars: number): number {
  const bar = Math.max(warmUpBars, 1) - 1;
  let first = Infinity;
  securities.forEach((security, id) => {
    if (security.barCount < warmUpBars || security.firstIndex + bar >= first) return;
    const ready = indexFrom(days, security.days[bar]);
    for (const [start, end] of spells[id]) if (ready < end) first = Math.min(first, Math.max(start, ready));
  });
  return first;
}
