import { remember } from "../core/remember.js";
import { splitsUpTo } from "../data/adjustment.js";
import { type Day, indexUpTo } from "../data/day.js";
import { latestBar, type Market, type Security, type Snapshot } from "../data/market.js";
import { countItemsUpTo } from "../math/statistics.js";
import { PriceRows } from "./price-rows.js";

/** What is known of a symbol from one day up to but not including another. */
interface Standing {
  readonly from: Day;
  readonly until: Day;
  readonly sector: string | undefined;
  readonly marketCap: number | undefined;
  readonly isEstimated: boolean;
  /** The close and the splits so far on the day of that cap. */
  readonly close: number;
  readonly splits: number;
}

const readers = new WeakMap<Market, SnapshotReader>();

/** Each symbol's sector and market cap, as known at a calendar index. */
export class SnapshotReader {
  readonly #market: Market;
  readonly #closes: PriceRows;
  /** By symbol id, that of the latest reading. Most days have the same one as the day before. */
  readonly #standings: (Standing | undefined)[];

  static of(market: Market): SnapshotReader {
    return remember(readers, market, () => new SnapshotReader(market));
  }

  private constructor(market: Market) {
    this.#market = market;
    this.#closes = PriceRows.of(market, "close");
    this.#standings = market.symbols.map(() => undefined);
  }

  sector(id: number, index: number): string | undefined {
    return this.#find(id, index).sector;
  }

  /** The latest known cap, moved with the price since. */
  marketCap(id: number, index: number): number | undefined {
    const { marketCap, close, splits } = this.#find(id, index);
    if (marketCap === undefined) return undefined;
    const security = this.#market.securities[id];
    const bar = latestBar(security, index);
    if (bar < 0) return undefined;
    return (marketCap * this.#closes.at(id, index) * (splitsUpTo(security.actions, bar) / splits)) / close;
  }

  isCapEstimated(id: number, index: number): boolean {
    return this.#find(id, index).isEstimated;
  }

  #find(id: number, index: number): Standing {
    const today = this.#market.days[index];
    const known = this.#standings[id];
    if (known && known.from <= today && today < known.until) return known;
    const standing = findStanding(this.#market.securities[id], today);
    this.#standings[id] = standing;
    return standing;
  }
}

function findStanding({ snapshots, days, close, actions }: Security, today: Day): Standing {
  const count = countItemsUpTo(snapshots, ({ day }) => day, today);
  const findLatest = (field: "marketCap" | "sector"): Snapshot | undefined => {
    for (let row = count - 1; row >= 0; row--) if (snapshots[row][field] !== undefined) return snapshots[row];
    return undefined;
  };
  const capped = findLatest("marketCap");
  const bar = capped ? Math.max(indexUpTo(days, capped.day), 0) : 0;
  return {
    from: count > 0 ? snapshots[count - 1].day : -Infinity,
    until: count < snapshots.length ? snapshots[count].day : Infinity,
    sector: findLatest("sector")?.sector,
    marketCap: capped?.marketCap,
    isEstimated: capped?.estimated ?? false,
    close: close[bar],
    splits: splitsUpTo(actions, bar),
  };
}
