import { createHash } from "node:crypto";
import { lstatSync, readFileSync, type Stats } from "node:fs";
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

export function hashText(text: string | Buffer): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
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
    const bytes = readFileSync(join(folder, name));
    return (
      hashText(name === SUMMARY ? bytes.toString().replace(hashes[name], OWN_HASH) : bytes) === hashes[name]
    );
  };
  return new Map(
    files
      .filter((name) => stats(name)?.isFile())
      .map((name) => [name, isUnchanged(name) ? "unchanged" : "changed"]),
  );
}
