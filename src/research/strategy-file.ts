import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Jiti } from "jiti";
import { builtFile } from "../core/built-file.js";
import { InputError } from "../core/errors.js";
import { cacheFolder } from "../data/cache-folder.js";
import type { StrategySource } from "../engine/strategy/strategy.js";

const IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]/g;
const PACKAGE_ROOT = /^.*\/node_modules\/(@[^/]+\/)?[^/]+\//;
export const CODE = /\.[cm]?[jt]sx?$/;

/** The default export of a TypeScript or JavaScript file, in which `"credence"` is this very copy. */
export async function loadStrategy(file: string): Promise<StrategySource> {
  checkExists(file);
  return importStrategy(await createLoader(), file);
}

export async function importStrategy(jiti: Jiti, file: string): Promise<StrategySource> {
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

/**
 * A file and all that it imports, however deep, by path. A package's `package.json` is among them, so that its
 * version stands for the parts that no import names, such as native code.
 * @internal
 */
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

export async function createLoader(): Promise<Jiti> {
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
