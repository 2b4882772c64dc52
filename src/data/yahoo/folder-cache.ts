import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { DraftFolder } from "../../core/draft-folder.js";
import { InputError } from "../../core/errors.js";
import { cacheFolder } from "../cache-folder.js";
import { DAY_MILLISECONDS } from "../day.js";
import type { CachedDownload } from "./download-cache.js";
import type { DayRange, Item } from "./request.js";

const KEEP_FOLDERS_MILLISECONDS = 7 * DAY_MILLISECONDS;
/** Lists a finished folder's tables, so that one which is later cut or removed is noticed. */
const SIZES = "sizes.json";

/** A data folder of just these downloads. It is kept for a while, so that the next run finds it parsed. */
export async function cachedFolder(
  downloads: ReadonlyMap<Item, CachedDownload>,
  range: DayRange,
  currency: string | undefined,
): Promise<string> {
  const contents = [range, currency, ...Array.from(downloads, ([item, { fetchedAt }]) => [item, fetchedAt])];
  const key = createHash("sha256").update(JSON.stringify(contents)).digest("hex").slice(0, 32);
  const path = join(cacheFolder("yahoo"), "folders", key);
  if (isWhole(path)) return path;

  const draft = new DraftFolder(dirname(path));
  removeOldFolders(dirname(path));
  try {
    const { YahooFolder } = await import("./yahoo-folder.js");
    const folder = await YahooFolder.open(draft.path, currency);
    for (const [item, download] of downloads) {
      const outcome = folder.save(item, await folder.read(item), download, range);
      if (outcome.status === "failed") throw new InputError(`${item.symbol}: ${outcome.error}`);
    }
    folder.close();
    draft.write({ [SIZES]: sizesIn(draft.path) });
    // Another process may have finished the same folder first.
    if (!isWhole(path)) draft.moveTo(path);
  } catch (error) {
    if (!isWhole(path)) throw error;
  } finally {
    draft.discard();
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

function sizesIn(folder: string): string {
  const tables = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".csv"),
  );
  return JSON.stringify(tables.sort().map((file) => [file, statSync(join(folder, file)).size]));
}

function isWhole(folder: string): boolean {
  const list = join(folder, SIZES);
  return existsSync(list) && readFileSync(list, "utf8") === sizesIn(folder);
}
