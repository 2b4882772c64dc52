import { InputError } from "../core/errors.js";
import { adjustmentFactors, placeActions, splitsUpTo } from "./adjustment.js";
import { formatDay, indexFrom, indexUpTo } from "./day.js";
import type { BarAction, Bars, Market, MarketParts, Security, Snapshot } from "./market.js";

/** Lays bars on one calendar, and settles each symbol's adjustments and delisting date. */
export function buildMarket(parts: MarketParts): Market {
  const bars = parts.bars
    .filter(({ days }) => days.length > 0)
    .sort((a, b) => (a.symbol < b.symbol ? -1 : 1));
  if (bars.length === 0) throw new InputError("The data has no prices.");
  const symbols = bars.map(({ symbol }) => symbol);
  const repeated = symbols.find((symbol, index) => symbol === symbols[index - 1]);
  if (repeated !== undefined) throw new InputError(`The data has two sets of prices for ${repeated}.`);

  const days = mergeDays(bars);
  const snapshots = new Map<string, Snapshot[]>(symbols.map((symbol) => [symbol, []]));
  for (const snapshot of parts.snapshots ?? []) snapshots.get(snapshot.symbol)?.push(snapshot);
  const posts = new Map(parts.posts?.map((entry) => [entry.symbol, entry]));
  const securities = bars.map((entry): Security => {
    const actions = placeActions(entry);
    const firstIndex = indexFrom(days, entry.days[0]);
    const endIndex = indexFrom(days, entry.days[entry.days.length - 1] + 1);
    const statedIndex = entry.delistedOn === undefined ? 0 : indexFrom(days, entry.delistedOn);
    return {
      symbol: entry.symbol,
      days: entry.days,
      close: entry.close,
      open: entry.open,
      high: entry.high,
      low: entry.low,
      volume: entry.volume,
      delistedOn: entry.delistedOn,
      delistingReturn: entry.delistingReturn,
      actions,
      factors: adjustmentFactors(entry.close, actions),
      barCount: entry.days.length,
      firstIndex,
      delistedIndex: parts.late?.has(entry.symbol) ? days.length : Math.max(endIndex, statedIndex),
      barAt: indexBars(entry.days, days.subarray(firstIndex, endIndex)),
      snapshots: dateByPublication(snapshots.get(entry.symbol) ?? [], entry, actions),
      posts: posts.get(entry.symbol),
    };
  });
  return {
    symbols,
    securities,
    days,
    dates: Array.from(days, formatDay),
    membership: parts.membership,
    series: parts.series ?? [],
    fields: parts.fields?.length ? parts.fields : undefined,
    notes: parts.notes ?? [],
    simulated: parts.simulated ?? false,
  };
}

/** Oldest first. One that was published later holds from then on, with its cap moved by the price in between. */
function dateByPublication(
  snapshots: readonly Snapshot[],
  { days, close }: Bars,
  actions: readonly BarAction[],
): Snapshot[] {
  const worth = (day: number): number => {
    const bar = Math.max(indexUpTo(days, day), 0);
    return close[bar] * splitsUpTo(actions, bar);
  };
  return snapshots
    .map((snapshot) => {
      if (snapshot.knownOn === undefined) return snapshot;
      const { knownOn, day, marketCap, ...rest } = snapshot;
      return { ...rest, day: knownOn, marketCap: marketCap && (marketCap * worth(knownOn)) / worth(day) };
    })
    .sort((a, b) => a.day - b.day);
}

function mergeDays(bars: readonly Bars[]): Int32Array {
  const first = bars.reduce((least, { days }) => Math.min(least, days[0]), Infinity);
  const last = bars.reduce((most, { days }) => Math.max(most, days[days.length - 1]), -Infinity);
  const traded = new Uint8Array(last - first + 1);
  for (const { days } of bars) {
    for (let bar = 0; bar < days.length; bar++) traded[days[bar] - first] = 1;
  }
  const calendar: number[] = [];
  for (let day = first; day <= last; day++) if (traded[day - first]) calendar.push(day);
  return Int32Array.from(calendar);
}

function indexBars(days: Int32Array, calendar: Int32Array): Int32Array | undefined {
  if (days.length === calendar.length) return undefined;
  const barAt = new Int32Array(calendar.length);
  for (let index = 0, bar = 0; index < calendar.length; index++) {
    if (days[bar + 1] === calendar[index]) bar++;
    barAt[index] = bar;
  }
  return barAt;
}
