import { join } from "node:path";
import envPaths from "env-paths";

/** A folder of the user's cache, or of `CREDENCE_CACHE` where that is set. All it holds can be rebuilt. */
export function cacheFolder(name: string): string {
  return join(process.env.CREDENCE_CACHE || envPaths("credence", { suffix: "" }).cache, name);
}
