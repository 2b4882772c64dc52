import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFileAtomically } from "../../core/write-file.js";
import { cacheFolder } from "../cache-folder.js";
import type { Day } from "../day.js";
import type { Download } from "./download.js";
import { toFileName } from "./file-name.js";
import type { DayRange, Item, Source } from "./request.js";

export interface CachedDownload extends Download {
  readonly format: typeof FORMAT;
  readonly from: Day;
  /** Milliseconds since 1970. */
  readonly fetchedAt: number;
}

const FORMAT = 2;
const HOUR_MILLISECONDS = 3_600_000;
/** The least time from one close to the next, and from before an open to its close, half days included. */
const CLOSE_TO_CLOSE = 20 * HOUR_MILLISECONDS;
const OPEN_TO_CLOSE = 3 * HOUR_MILLISECONDS;
const RETRY_COMPANY_AFTER = HOUR_MILLISECONDS / 6;

/** A symbol's download from the user's cache, or from `source` where Yahoo may have more of the range by now. */
export async function cachedDownload(item: Item, range: DayRange, source: Source): Promise<CachedDownload> {
  const path = join(cacheFolder("yahoo"), item.role, `${toFileName(item.symbol)}.json`);
  const cached = read(path);
  if (cached !== undefined && covers(cached, range)) return cached;
  const from = Math.min(range.from, cached?.from ?? Infinity);
  const fetchedAt = Date.now();
  const fresh: CachedDownload = { format: FORMAT, from, fetchedAt, ...(await source(item, from)) };
  if (fresh.bars.length > 0) writeFileAtomically(path, JSON.stringify(fresh));
  return fresh;
}

function read(path: string): CachedDownload | undefined {
  try {
    const cached = JSON.parse(readFileSync(path, "utf8"));
    return cached.format === FORMAT ? cached : undefined;
  } catch {
    return undefined;
  }
}

function covers(cached: CachedDownload, { from, to }: DayRange): boolean {
  const { fetchedAt, settlesAt } = cached;
  if (from < cached.from) return false;
  if (cached.companyFailure !== undefined && Date.now() > fetchedAt + RETRY_COMPANY_AFTER) return false;
  const nextBarAt =
    fetchedAt < settlesAt ? settlesAt : Math.max(settlesAt + CLOSE_TO_CLOSE, fetchedAt + OPEN_TO_CLOSE);
  return to <= cached.finishedDay || Date.now() < nextBarAt;
}
