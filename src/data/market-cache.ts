import { statSync } from "node:fs";
import { fingerprint, Store } from "./cache/store.js";

const markets = new Store("markets", { files: 200, bytes: 4e9 });
/** A file could change again within one tick of the file system's clock, and keep its times. */
const SETTLING_MILLISECONDS = 20;

/** The result of `compute`, kept for as long as `files` and `context` stay the same. `identity` tells one entry from another. */
export async function cached<Value>(
  identity: string,
  files: readonly string[],
  compute: () => Promise<Value>,
  context = "",
): Promise<Value> {
  const version = [context, ...files.map(fingerprint)].join();
  const stored = await markets.read(identity, version);
  if (stored !== undefined) return stored as Value;
  const isSettled = files.every(
    (file) => Math.abs(Date.now() - statSync(file).ctimeMs) > SETTLING_MILLISECONDS,
  );
  const value = await compute();
  if (isSettled) markets.write(identity, value, version);
  return value;
}
