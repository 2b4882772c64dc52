import { splitsUpTo } from "../data/adjustment.js";
import type { Day } from "../data/day.js";
import type { Security, Snapshot } from "../data/market.js";
import { countItemsUpTo, countUpTo } from "../math/statistics.js";

/** The latest snapshot up to `today` that states `field`. */
export function findSnapshot(
  { snapshots }: Security,
  field: "marketCap" | "sector",
  today: Day,
): Snapshot | undefined {
  for (let row = countItemsUpTo(snapshots, ({ day }) => day, today) - 1; row >= 0; row--) {
    if (snapshots[row][field] !== undefined) return snapshots[row];
  }
  return undefined;
}

/** The latest cap known `today`, moved with the price up to `bar`. */
export function estimateMarketCap(security: Security, bar: number, today: Day): number | undefined {
  const snapshot = findSnapshot(security, "marketCap", today);
  if (snapshot?.marketCap === undefined || bar < 0) return undefined;
  const { days, close, actions } = security;
  const then = Math.max(countUpTo(days, snapshot.day) - 1, 0);
  const splits = splitsUpTo(actions, bar) / splitsUpTo(actions, then);
  return (snapshot.marketCap * close[bar] * splits) / close[then];
}
