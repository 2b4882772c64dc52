import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Market } from "credence";
import { formatCsv } from "../src/data/csv.js";
import { formatDay } from "../src/data/day.js";

const PRICES = ["open", "high", "low", "close", "volume"] as const;

/** One file for each symbol, with dividend and split columns where it has any. */
export function writePrices({ securities }: Market, folder: string): void {
  mkdirSync(folder, { recursive: true });
  const dates = new Map<number, string>();
  for (const security of securities) {
    const actions = new Map(security.actions.map(({ bar, dividend, split }) => [bar, [dividend, split]]));
    const rows = Array.from(security.days, (day, bar) => {
      if (!dates.has(day)) dates.set(day, formatDay(day));
      const prices = PRICES.map((name) =>
        name === "volume" ? security.volume?.[bar] : Number(security[name]?.[bar].toPrecision(7)),
      );
      return [dates.get(day), ...prices, ...(actions.size > 0 ? (actions.get(bar) ?? [0, 0]) : [])];
    });
    const header = ["date", ...PRICES, ...(actions.size > 0 ? ["dividend", "split"] : [])];
    writeFileSync(join(folder, `${security.symbol}.csv`), formatCsv(header, rows));
  }
}

/** Prices, caps and scored posts. */
export function writeDataFolder(market: Market, folder: string): void {
  writePrices(market, join(folder, "prices"));
  const snapshots = market.securities
    .flatMap((security) => security.snapshots)
    .map(({ day, symbol, sector, marketCap }) => [formatDay(day), symbol, sector, marketCap]);
  writeFileSync(
    join(folder, "securities.csv"),
    formatCsv(["date", "symbol", "sector", "market_cap"], snapshots),
  );
  const posts = market.securities.flatMap(({ symbol, posts }) =>
    Array.from(posts?.times ?? [], (time, i) => [new Date(time).toISOString(), symbol, posts?.scores[i]]),
  );
  writeFileSync(join(folder, "posts.csv"), formatCsv(["timestamp", "symbol", "score"], posts));
}
