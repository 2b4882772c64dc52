import { createHash } from "node:crypto";
import { closeSync, lstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { join } from "node:path";
import * as z from "zod";

// How a results folder's summary lists the files that we wrote, and shows whether they have been changed since.

export const SUMMARY = "summary.json";
/** Stands for the summary's own hash while that is worked out. */
export const OWN_HASH = "the hash of this file";
/** A summary without hashes was written within this long of its files. */
const WRITING_MILLISECONDS = 5000;

const listing = z.object({
  credence: z.object({ files: z.array(z.string()), hashes: z.record(z.string(), z.string()).optional() }),
});

export function hashText(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** Reads the file in pieces, since it may be too large to hold in memory. */
export function hashFile(path: string): string {
  const hash = createHash("sha256");
  const piece = Buffer.allocUnsafe(1 << 20);
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, piece); size > 0; size = readSync(file, piece))
      hash.update(piece.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex").slice(0, 32);
}

/** The files that the folder's summary lists and that are there, each with whether it is still as we wrote it. */
export function listWritten(folder: string): Map<string, "unchanged" | "changed"> {
  let listed: z.output<typeof listing>["credence"];
  try {
    listed = listing.parse(JSON.parse(readFileSync(join(folder, SUMMARY), "utf8"))).credence;
  } catch {
    return new Map();
  }
  const { files, hashes } = listed;
  const stats = (name: string): Stats | undefined => lstatSync(join(folder, name), { throwIfNoEntry: false });
  const isUnchanged = (name: string): boolean => {
    if (!hashes) return Number(stats(name)?.mtimeMs) < Number(stats(SUMMARY)?.mtimeMs) + WRITING_MILLISECONDS;
    const path = join(folder, name);
    const hash =
      name === SUMMARY
        ? hashText(readFileSync(path, "utf8").replace(hashes[name], OWN_HASH))
        : hashFile(path);
    return hash === hashes[name];
  };
  return new Map(
    files
      .filter((name) => stats(name)?.isFile())
      .map((name) => [name, isUnchanged(name) ? "unchanged" : "changed"]),
  );
}
