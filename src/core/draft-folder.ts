import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A folder that is filled out of sight and then moved into place, so that no reader meets a half-written file. */
export class DraftFolder {
  readonly path: string;
  readonly #staging: string;

  /** `parent` must be on the same disk as the destination, because only there is a rename atomic. */
  constructor(parent: string) {
    mkdirSync(parent, { recursive: true });
    this.#staging = mkdtempSync(join(parent, ".credence-"));
    this.path = join(this.#staging, "new");
    mkdirSync(this.path);
  }

  write(files: Readonly<Record<string, string | Uint8Array>>): void {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), contents);
    }
  }

  /** Moves the whole draft to `target`, or just one of its files. What was there is kept until `discard`. */
  moveTo(target: string, file?: string): void {
    if (file === undefined && existsSync(target)) renameSync(target, join(this.#staging, "old"));
    renameSync(join(this.path, file ?? ""), join(target, file ?? ""));
  }

  /** Deletes what is left of the draft, and the folder that it replaced. */
  discard(): void {
    rmSync(this.#staging, { recursive: true, force: true });
  }
}
