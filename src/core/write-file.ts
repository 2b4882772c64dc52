import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Writes a file, and the folders above it, so that an interruption leaves the old contents or the new.
 * The packages that do this install signal handlers, with which a synchronous run would ignore Ctrl-C.
 */
export function writeFileAtomically(
  path: string,
  contents: string | Uint8Array | readonly Uint8Array[],
): void {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    const file = openSync(draft, "wx");
    try {
      for (const part of [contents].flat()) writeFileSync(file, part);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
