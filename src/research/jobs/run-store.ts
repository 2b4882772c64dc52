import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { type Fingerprint, shortHash } from "./fingerprint.js";
import { type Figures, type Job, jobKey } from "./job.js";
import { figuresSchema, jobSchema } from "./schemas.js";

const FORMAT = 1;

const recordSchema = z.object({ format: z.literal(FORMAT), job: jobSchema, figures: figuresSchema });

/**
 * The finished jobs of one search, in a file that is named after it and only ever added to. The first line
 * describes the search. Each further line is `{ format, job, figures, check }`, where `check` is a hash of the rest.
 */
export class RunStore {
  readonly #path: string;
  readonly #stored: ReadonlyMap<string, Figures>;
  #preamble: string;

  constructor(folder: string, fingerprint: Fingerprint) {
    this.#path = join(folder, `${shortHash(fingerprint)}.jsonl`);
    const text = existsSync(this.#path) ? readFileSync(this.#path, "utf8") : "";
    this.#stored = parseRuns(text);
    if (text === "") this.#preamble = `${JSON.stringify({ format: FORMAT, study: fingerprint })}\n`;
    else this.#preamble = text.endsWith("\n") ? "" : "\n";
  }

  /** What an earlier search stored. */
  get(job: Job): Figures | undefined {
    return this.#stored.get(jobKey(job));
  }

  add(job: Job, figures: Figures): void {
    if (this.#preamble) mkdirSync(dirname(this.#path), { recursive: true });
    const record = { format: FORMAT, job, figures };
    appendFileSync(
      this.#path,
      `${this.#preamble}${JSON.stringify({ ...record, check: shortHash(record) })}\n`,
    );
    this.#preamble = "";
  }
}

/** The figures by job key. A line that is torn, damaged or of another format is passed over, and its job runs again. */
export function parseRuns(text: string): Map<string, Figures> {
  const runs = new Map<string, Figures>();
  for (const line of text.split("\n")) {
    try {
      const { check, ...record } = JSON.parse(line);
      const { job, figures } = recordSchema.parse(record);
      if (check === shortHash(record)) runs.set(jobKey(job), figures);
    } catch {}
  }
  return runs;
}
