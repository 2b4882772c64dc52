import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { builtFile } from "./built-file.js";
import { InputError } from "./errors.js";
import { writing } from "./write-file.js";

/** A file, whole or in pieces. */
export type FileContents = string | Uint8Array | Generator<string | Uint8Array>;

/** A folder that is filled out of sight and then moved into place, so that no reader meets a half-written file. */
export class DraftFolder {
  readonly path: string;
  readonly #parent: string;
  readonly #staging: string;

  /** `parent` must be on the same disk as the destination, because only there is a rename atomic. */
  constructor(parent: string) {
    mkdirSync(parent, { recursive: true });
    this.#parent = parent;
    this.#staging = mkdtempSync(join(parent, ".credence-"));
    this.path = join(this.#staging, "new");
    mkdirSync(this.path);
  }

  write(files: Readonly<Record<string, FileContents>>): void {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      const isWhole = typeof contents === "string" || contents instanceof Uint8Array;
      let flag = "w";
      for (const piece of isWhole ? [contents] : contents) {
        writing(join(this.#parent, name), () => writeFileSync(join(this.path, name), piece, { flag }));
        flag = "a";
      }
    }
  }

  /** Moves the whole draft to `target`. What was there is kept until `discard`. */
  moveTo(target: string): void {
    if (existsSync(target)) renameSync(target, join(this.#staging, "old"));
    renameSync(this.path, target);
  }

  /**
   * Moves the draft's files `names` up into its parent, and removes the parent's files `stale`. No system moves several
   * files at once, so a process of its own does it, which finishes even if this one is killed.
   */
  replaceFiles(names: readonly string[], stale: readonly string[]): void {
    const plan = JSON.stringify({
      moves: names.map((name) => [join(this.path, name), join(this.#parent, name)]),
      removals: stale.map((name) => join(this.#parent, name)),
      staging: this.#staging,
    });
    // The user's preloaded modules and certificates would only slow its start.
    const env = { ...process.env, NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined };
    const options = { detached: true, windowsHide: true, env };
    const { status, error, stderr } = spawnSync(
      process.execPath,
      [builtFile("replace-files.worker.js"), plan],
      options,
    );
    if (status === 0) return;
    const cause = error?.message ?? /^Error: (.*)/m.exec(String(stderr))?.[1] ?? "it was stopped";
    throw new InputError(`The files of ${this.#parent} could not be replaced: ${cause}.`);
  }

  /** Deletes what is left of the draft, and the folder that it replaced. */
  discard(): void {
    rmSync(this.#staging, { recursive: true, force: true });
  }
}
