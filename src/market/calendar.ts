import { append } from "../core/lists.js";
import { remember } from "../core/remember.js";
import { indexFrom } from "../data/day.js";
import { type BarAction, latestBar, type Market, type Security } from "../data/market.js";
import { countUpTo } from "../math/statistics.js";

/** A market's sparse events by calendar index, so that a day costs nothing for symbols to which nothing happens. */
export interface Calendar {
  readonly actions: ReadonlyMap<number, readonly { readonly id: number; readonly action: BarAction }[]>;
  readonly delistings: ReadonlyMap<number, readonly number[]>;
  /** By calendar index and symbol id: the splits among the actions. */
  readonly splits: ReadonlyMap<number, ReadonlyMap<number, number>>;
  /** By calendar index: 1 where there is an action or a delisting. */
  readonly isEventful: Uint8Array;
  /** By symbol id, the security's `firstIndex` and `delistedIndex`, which are quicker to read from a column. */
  readonly firstIndices: Int32Array;
  readonly delistedIndices: Int32Array;
  /** The least of `delistedIndices`. */
  readonly firstDelisting: number;
  /** Ascending indices. From each until the next, the same symbols have bars. */
  readonly breaks: readonly number[];
  /** For each symbol, the spans `[start, end)` in which it is listed. */
  readonly listed: readonly (readonly Spell[])[];
  /** The same, within the market's membership where it has one. */
  readonly members: readonly (readonly Spell[])[];
}

/** Later than any calendar index, and still a small integer. */
const NEVER = 2 ** 30 - 1;

export type Spell = readonly [start: number, end: number];

export function isWithin(spells: readonly Spell[], index: number): boolean {
  for (let i = 0; i < spells.length; i++) if (spells[i][0] <= index && index < spells[i][1]) return true;
  return false;
}

/** The ids that are within their spells at a calendar index, and the index at which a spell next begins or ends. */
export function listWithin(
  spells: readonly (readonly Spell[])[],
  index: number,
): { ids: number[]; until: number } {
  const ids: number[] = [];
  let until = NEVER;
  for (let id = 0; id < spells.length; id++) {
    const own = spells[id];
    if (isWithin(own, index)) ids.push(id);
    for (let i = 0; i < own.length; i++) {
      const change = own[i][0] > index ? own[i][0] : own[i][1];
      if (change > index && change < until) until = change;
    }
  }
  return { ids, until };
}

/** The first calendar index after this one at which other symbols have bars. */
export function findNextBreak(market: Market, index: number): number {
  const { breaks } = marketCalendar(market);
  return breaks[countUpTo(breaks, index)] ?? NEVER;
}

const calendars = new WeakMap<Market, Calendar>();

export function marketCalendar(market: Market): Calendar {
  return remember(calendars, market, indexEvents);
}

/** The security's bar at a calendar index; −1 if it has none that day. */
export function barOn(security: Security, days: Int32Array, index: number): number {
  const offset = index - security.firstIndex;
  if (security.barAt === undefined) return offset >= 0 && offset < security.barCount ? offset : -1;
  const bar = latestBar(security, index);
  return bar >= 0 && security.days[bar] === days[index] ? bar : -1;
}

/** Those of the symbols that have no bar at a calendar index. */
export function listAbsent({ securities, days }: Market, ids: readonly number[], index: number): number[] {
  return ids.filter((id) => barOn(securities[id], days, index) < 0);
}

/** The security's bars after one calendar index, up to and including another. */
export function countBars(security: Security, from: number, to: number): number {
  return latestBar(security, to) - latestBar(security, from);
}

function indexEvents({ securities, days, membership }: Market): Calendar {
  const actions = new Map<number, { id: number; action: BarAction }[]>();
  const delistings = new Map<number, number[]>();
  const spells = new Map<string, Spell[]>();
  for (const { symbol, start, end } of membership ?? []) {
    append(spells, symbol, [indexFrom(days, start), indexFrom(days, end)]);
  }
  securities.forEach((security, id) => {
    for (const action of security.actions) append(actions, indexFrom(days, action.day), { id, action });
    append(delistings, security.delistedIndex, id);
  });
  const splits = new Map<number, Map<number, number>>();
  for (const [index, all] of actions) {
    for (const { id, action } of all) {
      if (action.split !== 1) splits.set(index, (splits.get(index) ?? new Map()).set(id, action.split));
    }
  }
  const listed = securities.map(({ firstIndex, delistedIndex }): Spell[] => [[firstIndex, delistedIndex]]);
  const members = securities.map(({ symbol, firstIndex, delistedIndex }) =>
    (spells.get(symbol) ?? [])
      .map(([start, end]): Spell => [Math.max(start, firstIndex), Math.min(end, delistedIndex)])
      .filter(([start, end]) => start < end),
  );
  return {
    actions,
    delistings,
    splits,
    isEventful: Uint8Array.from(days, (_, index) => (actions.has(index) || delistings.has(index) ? 1 : 0)),
    firstIndices: Int32Array.from(securities, ({ firstIndex }) => firstIndex),
    delistedIndices: Int32Array.from(securities, ({ delistedIndex }) => delistedIndex),
    firstDelisting: securities.reduce(
      (first, { delistedIndex }) => Math.min(first, delistedIndex),
      days.length,
    ),
    breaks: findBreaks(securities),
    listed,
    members: membership ? members : listed,
  };
}

function findBreaks(securities: readonly Security[]): number[] {
  const breaks = new Set<number>();
  for (const { firstIndex, barCount, barAt } of securities) {
    breaks.add(firstIndex).add(firstIndex + (barAt?.length ?? barCount));
    for (let offset = 1; barAt && offset < barAt.length; offset++) {
      if (barAt[offset] === barAt[offset - 1]) breaks.add(firstIndex + offset).add(firstIndex + offset + 1);
    }
  }
  return [...breaks].sort((a, b) => a - b);
}
