import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheFolder } from "../cache-folder.js";
import { readEntry, writeEntry } from "./entry.js";

/** SHA-256 of the parts, each preceded by its length so that no two lists run together alike. */
export function digest(parts: readonly (string | NodeJS.TypedArray)[]): Buffer {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest();
}

/** Changes whenever the file does. */
export function fingerprint(file: string): string {
  const { size, ino, mtimeMs, ctimeMs } = statSync(file);
  return JSON.stringify([file, size, ino, mtimeMs, ctimeMs]);
}

/**
 * Plain data in a folder of the user's cache. An entry is found again only by the build that wrote it and
 * under the same `version`, and the oldest go once the folder is over its limits.
 */
export class Store {
  constructor(
    private readonly name: string,
    private readonly limits: { readonly files: number; readonly bytes: number },
  ) {}

  /** Undefined where the entry is missing, stale, damaged or unreadable. */
  read(identity: string, version = ""): Promise<unknown> {
    return readEntry(...this.locate(identity, version)).catch(() => undefined);
  }

  /** Returns the error if the entry cannot be written, since that costs only time. */
  write(identity: string, value: unknown, version = ""): Error | undefined {
    try {
      mkdirSync(cacheFolder(this.name), { recursive: true, mode: 0o700 });
      writeEntry(...this.locate(identity, version), value);
      this.removeOldest();
      return undefined;
    } catch (error) {
      return error as Error;
    }
  }

  private locate(identity: string, version: string): [path: string, key: Buffer] {
    const path = join(cacheFolder(this.name), `${digest([identity]).toString("hex", 0, 16)}.bin`);
    return [path, digest([identity, version, process.version, fingerprint(fileURLToPath(import.meta.url))])];
  }

  private removeOldest(): void {
    const folder = cacheFolder(this.name);
    const entries = readdirSync(folder).flatMap((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      return stats ? { name, stats } : [];
    });
    let bytes = 0;
    entries
      .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)
      .forEach(({ name, stats }, rank) => {
        bytes += stats.size;
        const isOver = rank >= this.limits.files || (rank > 0 && bytes > this.limits.bytes);
        if (isOver) rmSync(join(folder, name), { force: true });
      });
  }
}
