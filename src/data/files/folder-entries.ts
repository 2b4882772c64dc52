import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { PROSE_NAME, TABLE_EXTENSION } from "./file-names.js";

export const HIDDEN = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)/i;

export function statIfPresent(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

/** Sorted, and none where there is no such folder. */
export function namesIn(folder: string | undefined): string[] {
  return folder !== undefined && statIfPresent(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
}

/** A folder's entry, in whatever letter case it was written. */
export function findEntry(folder: string, name: string): string | undefined {
  const entry = namesIn(folder).find((candidate) => candidate.toLowerCase() === name);
  return entry && join(folder, entry);
}

/** A folder's entry in whatever letter case, or the path that a new one would have. */
export function entryPath(folder: string, name: string): string {
  return findEntry(folder, name) ?? join(folder, name);
}

/** A folder's tables, without hidden files, Office's lock files and read-me texts. */
export function tablesIn(folder: string | undefined): string[] {
  return namesIn(folder)
    .filter(
      (name) =>
        TABLE_EXTENSION.test(name) && !HIDDEN.test(name) && !(PROSE_NAME.test(name) && /\.txt$/i.test(name)),
    )
    .map((name) => join(folder ?? "", name));
}
