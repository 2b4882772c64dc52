import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { append } from "../../core/lists.js";
import { writing } from "../../core/write-file.js";
import { type Fingerprint, shortHash } from "./fingerprint.js";
import { type Job, jobKey, type Success } from "./job.js";
import { figuresSchema, jobSchema, readsSchema } from "./schemas.js";

const FORMAT = 1;

const recordSchema = z.object({
  format: z.literal(FORMAT),
  job: jobSchema,
  figures: figuresSchema,
  reads: readsSchema.optional(),
});

/**
 * The finished jobs of one search, in a file that is named after it and only ever added to. The first line
 * describes the search. Each further line is `{ format, job, figures, reads, check }`, where `check` is a hash of the rest.
 */
export class RunStore {
  readonly #path: string;
  readonly #stored: ReadonlyMap<string, readonly Success[]>;
  #preamble: string;

  constructor(folder: string, fingerprint: Fingerprint) {
    this.#path = join(folder, `${shortHash(fingerprint)}.jsonl`);
    const text = existsSync(this.#path) ? readFileSync(this.#path, "utf8") : "";
    this.#stored = parseRuns(text);
    if (text === "") this.#preamble = `${JSON.stringify({ format: FORMAT, study: fingerprint })}\n`;
    else this.#preamble = text.endsWith("\n") ? "" : "\n";
  }

  /** What earlier searches stored: one for each state of the files and variables that the job read. */
  get(job: Job): readonly Success[] {
    return this.#stored.get(jobKey(job)) ?? [];
  }

  add(job: Job, { figures, reads }: Success): void {
    if (this.#preamble) mkdirSync(dirname(this.#path), { recursive: true });
    const record = { format: FORMAT, job, figures, reads };
    const line = `${this.#preamble}${JSON.stringify({ ...record, check: shortHash(record) })}\n`;
    writing(this.#path, () => appendFileSync(this.#path, line));
    this.#preamble = "";
  }
}

/** The runs by job key. A line that is torn, damaged or of another format is passed over, and its job runs again. */
export function parseRuns(text: string): Map<string, Success[]> {
  const runs = new Map<string, Success[]>();
  for (const line of text.split("\n")) {
    try {
      const { check, ...record } = JSON.parse(line);
      const { job, figures, reads } = recordSchema.parse(record);
      if (check === shortHash(record)) append(runs, jobKey(job), { figures, reads });
    } catch {}
  }
  return runs;
}
