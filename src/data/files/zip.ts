import { unzipSync } from "fflate";
import { expansionLimit, tooLarge } from "./limits.js";

/** Unpacks the entries of a zip that are wanted. It refuses a zip whose entries add up to too much. */
export function unzip(
  file: string,
  bytes: Uint8Array,
  isWanted: (name: string) => boolean,
): [string, Buffer][] {
  const limit = expansionLimit(bytes.length);
  let size = 0;
  const entries = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      size += originalSize;
      if (size > limit) throw tooLarge(file, limit);
      return isWanted(name) && !name.startsWith("__MACOSX");
    },
  });
  return Object.entries(entries).map(([name, entry]) => [
    name,
    Buffer.from(entry.buffer, entry.byteOffset, entry.length),
  ]);
}
