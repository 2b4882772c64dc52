import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import { allFiles, listContents } from "./files/folder.js";
import { type LoadOptions, loadShape } from "./load-options.js";
import { cached } from "./market-cache.js";
import type { Reading } from "./read-source.js";

/** A source's contents, faults and all, through the cache. */
export async function readData(source: string, given?: LoadOptions): Promise<Reading> {
  const { cache, ...options } = parseOptions("loadMarket", loadShape, given);
  if (typeof source !== "string" || source === "")
    throw new InputError("loadMarket needs the path of a folder or a file.");
  const contents = listContents(source);
  const read = async (): Promise<Reading> =>
    (await import("./read-source.js")).readSource(source, contents, options);
  if (!cache) return read();
  // The build names this module's file after the code that it imports, so a change to any reader changes the version.
  const version = JSON.stringify([import.meta.url, contents.unused]);
  return cached(JSON.stringify([resolve(source), source, options]), allFiles(contents), read, version);
}
