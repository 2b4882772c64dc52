import { dirname, resolve, sep } from "node:path";
import { builtFile } from "../../../core/built-file.js";
import { cacheFolder } from "../../../data/cache-folder.js";
import type { Market } from "../../../data/market.js";
import { currentValue, digestReads, type Place, type Reads } from "./digest.js";
import { type Read, type ReadListener, watchReads } from "./watch.js";

const logs = new Map<string, ReadLog>();

export function placeOf(strategy: string, { folder }: Market): Place {
  return [resolve("."), strategy, folder && resolve(folder)];
}

/**
 * What one strategy file has read on this thread. Its code may keep what it read while it loaded, or in an earlier
 * run, so each run depends on all the reads so far.
 */
export class ReadLog {
  readonly #values = new Map<string, { read: Read; value: string | undefined }>();
  /** What these hold follows from the code and the data. */
  readonly #derived = [cacheFolder(""), dirname(builtFile("index.js"))].map(
    (folder) => resolve(folder) + sep,
  );

  static for(strategy: string): ReadLog {
    const log = logs.get(strategy) ?? new ReadLog();
    logs.set(strategy, log);
    return log;
  }

  /** Logs what `work` reads, except what `isCovered` says is hashed elsewhere. */
  record<Result>(
    work: () => Promise<Result>,
    isCovered: (...read: Parameters<ReadListener>) => boolean,
  ): Promise<Result> {
    const seen = new Set<string>();
    return watchReads((read, caller) => {
      const key = read.join();
      if (seen.has(key) || this.#isDerived(read) || isCovered(read, caller)) return;
      seen.add(key);
      const value = currentValue(read);
      const hasChanged = this.#values.has(key) && this.#values.get(key)?.value !== value;
      this.#values.set(key, { read, value: hasChanged ? undefined : value });
    }, work);
  }

  /** The paths and variables that have been read. */
  get names(): string[] {
    return Array.from(this.#values.values(), ({ read: [, name] }) => name);
  }

  forget(path: string): void {
    for (const [key, { read }] of this.#values) if (read[1] === path) this.#values.delete(key);
  }

  summarise(place: Place): Reads {
    const entries = [...this.#values.values()];
    const list = entries.map(({ read }) => read);
    const values = entries.map(({ value }) => value);
    return { list, digest: digestReads(list, values, place) };
  }

  #isDerived([, name]: Read): boolean {
    return (
      name.includes(`${sep}node_modules${sep}`) ||
      this.#derived.some((folder) => (name + sep).startsWith(folder))
    );
  }
}
