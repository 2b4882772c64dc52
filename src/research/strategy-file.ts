import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Jiti } from "jiti";
import { builtFile } from "../core/built-file.js";
import { InputError } from "../core/errors.js";
import { cacheFolder } from "../data/cache-folder.js";
import type { StrategySource } from "../engine/strategy/strategy.js";
import { ReadLog } from "./jobs/reads/read-log.js";

export interface StrategyFile {
  /** Absolute. */
  readonly path: string;
  readonly hash: string;
  readonly source: StrategySource;
}

const IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]/g;
const PACKAGE_ROOT = /^.*\/node_modules\/(@[^/]+\/)?[^/]+\//;
const LOADER = /node_modules[\\/]jiti[\\/]|node:/;
export const CODE = /\.[cm]?[jt]sx?$/;

/** Node loads a module once, so a file that changed afterwards would run as it was, under the hash that it has now. */
const loadedHashes = new Map<string, string>();

/** The default export of a TypeScript or JavaScript file, in which `"credence"` is this very copy. */
export async function loadStrategy(file: string): Promise<StrategySource> {
  checkExists(file);
  return importStrategy(await createLoader(), file);
}

async function importStrategy(jiti: Jiti, file: string): Promise<StrategySource> {
  const exported = await jiti.import<{ default?: unknown }>(resolve(file)).catch((error: unknown) => {
    throw loadingError(file, error as NodeJS.ErrnoException);
  });
  if (typeof exported.default === "function") return exported.default as StrategySource;
  const fault = exported.default === undefined ? "has no default export" : "exports an object, not its class";
  throw new InputError(`${file} ${fault}. Write "export default class MyStrategy extends Strategy { ... }".`);
}

/** A file that cannot be loaded is bad input. What its code throws keeps its stack. */
function loadingError(file: string, error: NodeJS.ErrnoException): Error {
  if (error.message?.startsWith("ParseError")) return new InputError(error.message.replace(/\s+/g, " "));
  if (error.code === "ERR_UNKNOWN_FILE_EXTENSION") {
    return new InputError(`${error.message}. A strategy, and what it imports, is TypeScript or JavaScript.`);
  }
  if (!String(error.code).endsWith("MODULE_NOT_FOUND")) return error;
  return new InputError(`${file}: ${error.message.split("\n")[0]}. Check the path, or install the package.`);
}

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

/**
 * A file and all that it imports, however deep, by path. A package's `package.json` is among them, so that its
 * version stands for the parts that no import names, such as native code.
 @internal */
export async function collectSources(file: string): Promise<Map<string, Buffer>> {
  checkExists(file);
  const jiti = await createLoader();
  const sources = new Map([[resolve(file), readFileSync(file)]]);
  const add = (path: string): void => {
    if (!sources.has(path) && isFile(path)) sources.set(path, readFileSync(path));
  };
  for (const [path, bytes] of sources) {
    for (const [, specifier] of CODE.test(path) ? bytes.toString().matchAll(IMPORT) : []) {
      if (/^credence(\/|$)/.test(specifier)) continue;
      const url = jiti.esmResolve(specifier, { parentURL: pathToFileURL(realpathSync(path)), try: true });
      if (!url?.startsWith("file:")) continue;
      add(fileURLToPath(url));
      const root = PACKAGE_ROOT.exec(url)?.[0];
      if (root) add(fileURLToPath(`${root}package.json`));
    }
  }
  return sources;
}

export function hashContents(contents: Iterable<Uint8Array | string>): string {
  const hash = createHash("sha256");
  for (const bytes of contents) hash.update(`${bytes.length}\n`).update(bytes);
  return hash.digest("hex");
}

async function createLoader(): Promise<Jiti> {
  const [{ createJiti }, credence] = await Promise.all([
    import("jiti"),
    import(pathToFileURL(builtFile("index.js")).href),
  ]);
  return createJiti(import.meta.url, {
    virtualModules: { credence },
    interopDefault: false,
    fsCache: cacheFolder("strategies"),
  });
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function checkExists(file: string): void {
  if (!isFile(file)) throw new InputError(`There is no strategy file ${file}.`);
}
