import { type Day, periodNumber } from "../day.js";
import type { CorporateAction, Snapshot } from "../market.js";
import { type Bar, byDay, splitsAfter } from "./traded-history.js";

/** The number of shares at the end of a reporting period. */
export interface ShareCount {
  readonly day: Day;
  readonly shares: number;
}

export interface Company {
  readonly sector?: string;
  /** Oldest first, in today's traded shares. */
  readonly counts: readonly ShareCount[];
}

const PUBLICATION_DAYS = 90;
/** A smaller split cannot be told from an issue or a buy-back. */
const SMALLEST_VISIBLE_SPLIT = 1.2;

/**
 * Puts reported counts into today's traded shares. The latest is scaled to `quotedShares` (quoted cap ÷
 * price), which accounts for depositary receipts and other share classes. A reply does not say whether a
 * count was restated for later splits, so each is read in the way that lies nearest to the next one.
 */
export function inTradedShares(
  reported: readonly ShareCount[],
  quotedShares: number,
  actions: readonly CorporateAction[],
): ShareCount[] {
  const splits = actions.filter(({ split }) => Math.max(split, 1 / split) >= SMALLEST_VISIBLE_SPLIT);
  const counts: ShareCount[] = [];
  for (const { day, shares } of reported.toSorted(byDay).reverse()) {
    const next = counts[0]?.shares ?? shares;
    const later = splits.filter((split) => split.day > day);
    const runs = later.flatMap((_, start) =>
      later.slice(start).map((_, length) => splitsAfter(later.slice(start, start + length + 1), day)),
    );
    const distance = (factor: number): number => Math.abs(Math.log((shares * factor) / next));
    const factor = runs.reduce((best, run) => (distance(run) < distance(best) ? run : best), 1);
    counts.unshift({ day, shares: shares * factor });
  }
  return counts.map(({ day, shares }) => ({
    day,
    shares: (shares * quotedShares) / counts[counts.length - 1].shares,
  }));
}

/**
 * The rows of `securities.csv` for these bars: one on the first bar, and one on the day that each count
 * became public. Before the earliest count did, each quarter has an estimate from that count.
 * `actions` must run to the present.
 */
export function buildSnapshots(
  symbol: string,
  { sector, counts }: Company,
  bars: readonly Bar[],
  actions: readonly CorporateAction[],
): Snapshot[] {
  const first = bars[0].day;
  if (counts.length === 0) return sector ? [{ symbol, day: first, sector }] : [];
  const published = counts.map(({ day }) => day + PUBLICATION_DAYS);
  const quarterStarts = bars
    .filter(
      ({ day }, bar) =>
        bar > 0 && periodNumber(day, "quarterly") !== periodNumber(bars[bar - 1].day, "quarterly"),
    )
    .map(({ day }) => day);
  const days = [
    first,
    ...quarterStarts.filter((day) => day < published[0]),
    ...published.filter((day) => day > first && day <= bars[bars.length - 1].day),
  ];
  return days.map((day) => {
    const known = published.findLastIndex((publishedOn) => publishedOn <= day);
    const bar = bars.findLast((candidate) => candidate.day <= day) ?? bars[0];
    const shares = counts[Math.max(known, 0)].shares / splitsAfter(actions, bar.day);
    return { symbol, day, sector, marketCap: Math.round(shares * bar.close), estimated: known < 0 };
  });
}
