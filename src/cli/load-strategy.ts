import { statSync } from "node:fs";
import { resolve } from "node:path";
import { createJiti } from "jiti";
import { cacheFolder } from "../data/cache-folder.js";
import type { StrategySource } from "../engine/strategy.js";
import * as credence from "../index.js";
import { InputError } from "../math/errors.js";

/** The default export of a TypeScript or JavaScript file, in which `"credence"` is this very copy. */
export async function loadStrategy(file: string): Promise<StrategySource> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`There is no strategy file ${file}.`);
  const jiti = createJiti(import.meta.url, {
    virtualModules: { credence },
    interopDefault: false,
    fsCache: cacheFolder("strategies"),
  });
  const exported = await jiti.import<{ default?: unknown }>(resolve(file)).catch((error: Error) => {
    throw error.message?.startsWith("ParseError")
      ? new InputError(error.message.replace(/\s+/g, " "))
      : error;
  });
  if (typeof exported.default === "function") return exported.default as StrategySource;
  const fault = exported.default === undefined ? "has no default export" : "exports an object, not its class";
  throw new InputError(`${file} ${fault}. Write "export default class MyStrategy extends Strategy { ... }".`);
}
