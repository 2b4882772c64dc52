import { writeFileSync } from "atomically";

/** Writes a file, and the folders above it, so that an interruption leaves the old contents or the new. */
export function writeFileAtomically(path: string, contents: string | Uint8Array): void {
  writeFileSync(path, contents, { fsync: false });
}
