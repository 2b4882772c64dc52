import { createRequire } from "node:module";

/** The path of a file that the build writes to dist/. */
export function builtFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}
