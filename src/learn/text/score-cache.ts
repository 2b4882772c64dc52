import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { writing } from "../../core/write-file.js";

/** A line that an interruption cut short has no semicolon, and is passed over. */
const ENTRY = /^([\w-]{22}) (-?\d[\d.e-]*);$/gm;

export function digest(contents: string | Uint8Array): string {
  return createHash("sha256").update(contents).digest("base64url").slice(0, 22);
}

/** One model's scores by the digest of their text, in a file that only grows, so that runs can share it. */
export class ScoreCache {
  readonly #path: string;
  readonly #scores = new Map<string, number>();

  constructor(path: string) {
    this.#path = path;
    if (!existsSync(path)) return;
    for (const [, key, score] of readFileSync(path, "latin1").matchAll(ENTRY)) {
      if (Math.abs(Number(score)) <= 1) this.#scores.set(key, Number(score));
    }
  }

  get(key: string): number | undefined {
    return this.#scores.get(key);
  }

  add(entries: readonly (readonly [key: string, score: number])[]): void {
    for (const [key, score] of entries) this.#scores.set(key, score);
    mkdirSync(dirname(this.#path), { recursive: true });
    const lines = entries.map(([key, score]) => `\n${key} ${score};`);
    writing(this.#path, () => appendFileSync(this.#path, lines.join("")));
  }
}
