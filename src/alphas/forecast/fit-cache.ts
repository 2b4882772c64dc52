import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { cacheFolder } from "../../data/cache-folder.js";
import { writeFileAtomically } from "../../data/write-file.js";

/** Part of every key. Raise it with any change to what a fit holds, or to how it is made. */
const FORMAT = "credence fit 1";
const CHECKSUM_BYTES = 32;

/** SHA-256 of the parts, each preceded by its length so that no two lists run together alike. */
function digest(parts: readonly (string | NodeJS.TypedArray)[]): Buffer {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest();
}

export function fitKey(parts: readonly (string | Float64Array)[]): string {
  return digest([FORMAT, ...parts]).toString("hex");
}

/**
 * The fit stored under `key`, or else a new one, which is then stored. A file is a checksum of the key and the
 * contents, then the contents; one that fails it is replaced. A cache that cannot be written costs only time.
 */
export async function cachedFit<Fit>(
  key: string,
  fit: () => Promise<Fit>,
  warn: (message: string) => void,
): Promise<Fit> {
  const path = join(cacheFolder("forecasts"), `${key}.fit`);
  const stored = read<Fit>(path, key);
  if (stored !== undefined) return stored;
  const contents = serialize(await fit());
  try {
    writeFileAtomically(path, Buffer.concat([digest([key, contents]), contents]));
  } catch (error) {
    warn(`the fit could not be cached: ${(error as Error).message}`);
  }
  // The first run gets what later ones will read, so that the two cannot differ.
  return deserialize(contents);
}

function read<Fit>(path: string, key: string): Fit | undefined {
  try {
    const file = readFileSync(path);
    const contents = file.subarray(CHECKSUM_BYTES);
    return digest([key, contents]).equals(file.subarray(0, CHECKSUM_BYTES))
      ? deserialize(contents)
      : undefined;
  } catch {
    return undefined;
  }
}
