import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { fingerprint } from "../../../data/cache/store.js";
import type { Read } from "./watch.js";

/** All that a run read beside its market and its code. */
export interface Reads {
  readonly list: readonly Read[];
  /** One hash of what they all gave, so that no variable's value is stored. */
  readonly digest: string;
}

/** Where a strategy's paths may start from: the current folder, its own file and the data's folder. */
export type Place = readonly (string | undefined)[];

const hashedFiles = new Map<string, string>();
/** A file could change again within one tick of the file system's clock, and keep its times. */
const SETTLING_MILLISECONDS = 20;

const sha256 = (contents: string | Buffer): string => createHash("sha256").update(contents).digest("hex");

/** What a read would give now. Undefined where that cannot be known. */
export function currentValue([kind, name]: Read): string | undefined {
  try {
    if (kind === "env") return JSON.stringify([process.env[name]]);
    if (kind === "env names") return Object.keys(process.env).sort().join();
    if (kind === "exists") return String(existsSync(name));
    if (kind === "folder") return readdirSync(name, { recursive: true }).sort().join("\n");
    return kind === "file" ? hashFile(name) : undefined;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    return syscall && code;
  }
}

function hashFile(path: string): string | undefined {
  const stats = statSync(path);
  if (!stats.isFile()) return stats.isDirectory() ? "folder" : undefined;
  const version = `${path} ${fingerprint(path)}`;
  const hash = hashedFiles.get(version) ?? sha256(readFileSync(path));
  if (Date.now() - stats.ctimeMs > SETTLING_MILLISECONDS) hashedFiles.set(version, hash);
  return hash;
}

/** The same code reads other files in another place, so the place counts once it has read any. */
export function digestReads(list: readonly Read[], values: readonly unknown[], place: Place): string {
  return sha256(JSON.stringify([values, list.every(([kind]) => kind.startsWith("env")) ? [] : place]));
}

/** Returns a check of whether reads would give what they gave. It makes each read once. */
export function readsChecker(place: Place): (reads: Reads) => boolean {
  const known = new Map<string, string | undefined>();
  return ({ list, digest }) => {
    const values = list.map((read) => {
      const key = read.join();
      if (!known.has(key)) known.set(key, currentValue(read));
      return known.get(key);
    });
    return !values.includes(undefined) && digestReads(list, values, place) === digest;
  };
}
