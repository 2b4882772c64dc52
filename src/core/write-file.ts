import { randomUUID } from "node:crypto";
import { closeSync, linkSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Writes a file, and the folders above it, so that an interruption leaves the old contents or the new.
 * The packages that do this install signal handlers, with which a synchronous run would ignore Ctrl-C.
 */
export function writeFileAtomically(
  path: string,
  contents: string | Uint8Array | readonly Uint8Array[],
): void {
  withDraft(path, (draft) => {
    const file = writing(path, () => openSync(draft, "wx"));
    try {
      for (const part of [contents].flat()) writing(path, () => writeFileSync(file, part));
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  });
}

/** Gives `write` an unused path beside `path`, and removes whatever it leaves there. */
function withDraft(path: string, write: (draft: string) => void): void {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    write(draft);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Puts a file's name in the error of a write to it. The system's own, as for a full disk, has none. */
export function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (error instanceof Error) error.message = `${path} could not be written: ${error.message}`;
    throw error;
  }
}

/**
 * Creates a file that is whole and on the disk once it can be seen. It returns false if the file exists, so of several
 * processes that try at once, exactly one succeeds.
 */
export function createFileOnce(path: string, contents: string): boolean {
  try {
    withDraft(path, (draft) => {
      writing(path, () => writeFileSync(draft, contents, { flush: true }));
      writing(path, () => linkSync(draft, path));
    });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" && syscall === "link") return false;
    throw error;
  }
}
