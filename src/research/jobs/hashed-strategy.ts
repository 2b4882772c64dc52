import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import type { StrategySource } from "../../engine/strategy/strategy.js";
import { collectSources, createLoader, importStrategy, isFile } from "../strategy-file.js";
import { ReadLog } from "./reads/read-log.js";

/** A loaded strategy, with the hash by which threads, workers and stores know that theirs is the same. */
export interface StrategyFile {
  /** Absolute. */
  readonly path: string;
  readonly hash: string;
  readonly source: StrategySource;
}

const LOADER = /node_modules[\\/]jiti[\\/]|node:/;

/** Node loads a module once, so a file that changed afterwards would run as it was, under the hash that it has now. */
const loadedHashes = new Map<string, string>();

export async function loadStrategyFile(file: string): Promise<StrategyFile> {
  const path = resolve(file);
  const sources = await collectSources(file);
  const hash = hashSources(sources);
  if ((loadedHashes.get(path) ?? hash) !== hash) {
    throw new InputError(`${file} has changed since this process loaded it. Start the process again.`);
  }
  const source = await loadRecorded(file, sources);
  loadedHashes.set(path, hash);
  return { path, hash, source };
}

/** Loads a strategy, and logs what its code reads as it loads. Its `sources` are hashed already. */
export async function loadRecorded(
  file: string,
  sources: ReadonlyMap<string, Uint8Array>,
): Promise<StrategySource> {
  const jiti = await createLoader();
  return ReadLog.for(resolve(file)).record(
    () => importStrategy(jiti, file),
    ([, name], caller) =>
      LOADER.test(caller()) && (sources.has(name) || name.endsWith("package.json") || !isFile(name)),
  );
}

/** The SHA-256 of a file and of the files and packages that it imports. Their paths do not count. */
export async function strategyHash(file: string): Promise<string> {
  return hashSources(await collectSources(file));
}

export function hashSources(sources: ReadonlyMap<string, Uint8Array>): string {
  return hashContents(sources.values());
}

export function hashContents(contents: Iterable<Uint8Array | string>): string {
  const hash = createHash("sha256");
  for (const bytes of contents) hash.update(`${bytes.length}\n`).update(bytes);
  return hash.digest("hex");
}
