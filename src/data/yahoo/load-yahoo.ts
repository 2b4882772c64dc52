import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../math/errors.js";
import { count, parseOptions } from "../../math/options.js";
import { cacheFolder } from "../cache-folder.js";
import { DAY_MILLISECONDS } from "../day.js";
import { loadMarket } from "../load-market.js";
import type { Market } from "../market.js";
import { type CachedDownload, cachedDownload } from "./download-cache.js";
import { notesOn } from "./outcome.js";
import {
  type DayRange,
  EARLIEST_DAY,
  type Item,
  inOrder,
  itemsOf,
  rangeOf,
  type YahooOptions,
  yahooOptions,
  yahooSource,
} from "./request.js";
import { YahooFolder } from "./yahoo-folder.js";

export interface LoadYahooOptions extends YahooOptions {
  /** As Yahoo spells them, all in one currency. */
  readonly symbols: readonly string[];
  /** The least history to bring before `from`, where Yahoo has it. Default 1,600. */
  readonly warmUpBars?: number;
}

/** Enough for an exchange with 235 trading days a year, and for a closure of some weeks. */
const DAYS_A_BAR = 365 / 235;
const SPARE_DAYS = 30;
const KEEP_FOLDERS_MILLISECONDS = 7 * DAY_MILLISECONDS;

/**
 * A market from Yahoo, through the user's cache. It holds the symbols and dates asked for, whatever else the
 * cache has. A symbol that cannot be had is an error, because a run without it would be another run.
 */
export async function loadYahoo(options: LoadYahooOptions): Promise<Market> {
  const settings = parseOptions(
    "loadYahoo",
    { ...yahooOptions, warmUpBars: count(0).default(1600) },
    options,
  );
  if (settings.symbols.length === 0)
    throw new InputError("Name the symbols to take from Yahoo, such as AAPL.");
  const { from, to } = rangeOf(settings);
  const warmUpDays = settings.warmUpBars && Math.ceil(settings.warmUpBars * DAYS_A_BAR) + SPARE_DAYS;
  const range = { from: Math.max(from - warmUpDays, EARLIEST_DAY), to };

  const source = yahooSource(settings);
  const items = itemsOf(settings.symbols, settings.series);
  const downloads = new Map<Item, CachedDownload>();
  const failures: string[] = [];
  const outcomes = inOrder(items, (item) => cachedDownload(item, range, source), settings.onProgress);
  for await (const [item, outcome] of outcomes) {
    if (outcome instanceof InputError) failures.push(`${item.symbol}: ${outcome.message}`);
    else downloads.set(item, outcome);
  }
  if (failures.length > 0) throw new InputError(failures.join("\n"));

  const market = await loadMarket(await folderOf(downloads, range));
  const { currency } = [...downloads.values()][0];
  const notes = [...downloads].flatMap(([item, download]) =>
    notesOn(download, currency).map((note) => `${item.symbol}: ${note}`),
  );
  return { ...market, notes: [...market.notes, ...notes] };
}

/** A data folder of just these downloads. It is kept for a while, so that the next run finds it parsed. */
async function folderOf(downloads: ReadonlyMap<Item, CachedDownload>, range: DayRange): Promise<string> {
  const contents = [range, ...Array.from(downloads, ([item, { fetchedAt }]) => [item, fetchedAt])];
  const key = createHash("sha256").update(JSON.stringify(contents)).digest("hex").slice(0, 32);
  const path = join(cacheFolder("yahoo"), "folders", key);
  if (existsSync(path)) return path;

  mkdirSync(dirname(path), { recursive: true });
  removeOldFolders(dirname(path));
  const draft = mkdtempSync(`${path}-`);
  try {
    const folder = await YahooFolder.open(draft);
    for (const [item, download] of downloads) {
      const outcome = folder.save(item, await folder.read(item), download, range);
      if (outcome.status === "failed") throw new InputError(`${item.symbol}: ${outcome.error}`);
    }
    folder.close();
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Another process may have finished the same folder first.
    if (!existsSync(path)) throw error;
  }
  return path;
}

function removeOldFolders(parent: string): void {
  for (const name of readdirSync(parent)) {
    const path = join(parent, name);
    const madeAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (madeAt < Date.now() - KEEP_FOLDERS_MILLISECONDS) rmSync(path, { recursive: true, force: true });
  }
}
