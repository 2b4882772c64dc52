import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import { InputError } from "../../../core/errors.js";
import { type Fingerprint, shortHash } from "../fingerprint.js";
import { type Job, jobKey, type Outcome, type Runner } from "../job.js";
import { outcomeSchema } from "../schemas.js";
import { type Connection, connect, describeFailure, redisKeys } from "./connection.js";

const POLL_MILLISECONDS = 50;
const ANNOUNCE_MILLISECONDS = 1000;
/** In announcements: how long to go without a worker before saying so, and with only refusals before giving up. */
const QUIET_ROUNDS = 3;
const REFUSED_ROUNDS = 10;
/** Every so many announcements, jobs are offered again, in case Redis has lost them or another search took them. */
const REOFFER_ROUNDS = 5;
/** Bounds what Redis holds, and what workers do for a search that has died. */
const MOST_QUEUED = 1000;

export async function openQueueRunner(
  url: string,
  fingerprint: Fingerprint,
  onNote?: (note: string) => void,
): Promise<Runner> {
  const connection = await connect(url, {
    maxRetriesPerRequest: 10,
    commandTimeout: 10_000,
    retryStrategy: () => 300,
  });
  return new QueueRunner(connection, fingerprint, onNote);
}

/**
 * Leaves jobs to workers. The queue is named after the search and each job after its contents, so offering a job
 * twice adds it once, and a search that starts again collects what workers finished in the meantime.
 */
class QueueRunner implements Runner {
  readonly #connection: Connection;
  readonly #fingerprint: Fingerprint;
  readonly #queue: Queue;
  readonly #onNote: ((note: string) => void) | undefined;
  readonly #noted = new Set<string>();
  #unservedRounds = 0;
  #refusedRounds = 0;

  constructor(connection: Connection, fingerprint: Fingerprint, onNote?: (note: string) => void) {
    this.#connection = connection;
    this.#fingerprint = fingerprint;
    this.#onNote = onNote;
    this.#queue = new connection.bullmq.Queue(redisKeys(shortHash(fingerprint)).queue, {
      connection: connection.redis,
      streams: { events: { maxLen: 100 } },
    });
    this.#queue.on("error", () => {});
  }

  async run(jobs: readonly Job[], finish: (job: Job, outcome: Outcome) => void): Promise<void> {
    const pending = new Map(jobs.map((job) => [`run-${shortHash(jobKey(job))}`, job]));
    const offered = new Set<string>();
    // Removing a queue pauses it first, and a search may have died just then.
    await this.#ask(this.#queue.resume());
    for (let rounds = 0, announcedAt = -Infinity; pending.size > 0; ) {
      if (performance.now() - announcedAt > ANNOUNCE_MILLISECONDS) {
        announcedAt = performance.now();
        await this.#announce();
        if (++rounds % REOFFER_ROUNDS === 0) offered.clear();
      }
      await this.#offer(pending, offered);
      const finished = (await this.#ask(this.#queue.getJobs(["completed", "failed"]))).filter(
        (entry) => entry?.finishedOn && pending.has(entry.id as string),
      );
      for (const { id = "", returnvalue, failedReason } of finished) {
        const job = pending.get(id);
        const unusable = {
          fault: { message: failedReason ?? "A worker sent a result that cannot be read." },
        };
        if (job) finish(job, outcomeSchema.safeParse(returnvalue).data ?? unusable);
        pending.delete(id);
        offered.delete(id);
      }
      await this.#ask(Promise.all(finished.map(({ id = "" }) => this.#queue.remove(id))));
      if (pending.size > 0) await sleep(POLL_MILLISECONDS);
    }
  }

  async close(): Promise<void> {
    const { redis } = this.#connection;
    try {
      const isIdle =
        redis.status === "ready" && (await this.#queue.getJobCountByTypes("waiting", "active")) === 0;
      if (isIdle) await this.#queue.obliterate();
    } catch {
      // The results are in. A queue that stays behind is taken up when the same search runs again.
    }
    await this.#queue.close();
    redis.disconnect();
  }

  async #offer(pending: ReadonlyMap<string, Job>, offered: Set<string>): Promise<void> {
    const batch: Parameters<Queue["addBulk"]>[0] = [];
    for (const [jobId, data] of pending) {
      if (offered.size >= MOST_QUEUED) break;
      if (!offered.has(jobId)) batch.push({ name: "run", data, opts: { jobId } });
      offered.add(jobId);
    }
    if (batch.length > 0) await this.#ask(this.#queue.addBulk(batch));
  }

  async #announce(): Promise<void> {
    const { redis, channel, address } = this.#connection;
    const names = redisKeys(shortHash(this.#fingerprint));
    await this.#ask(redis.publish(channel, JSON.stringify(this.#fingerprint)));
    const [served, refusal] = await this.#ask(redis.mget(names.served, names.refused));
    this.#unservedRounds = served ? 0 : this.#unservedRounds + 1;
    this.#refusedRounds = served || !refusal ? 0 : this.#refusedRounds + 1;
    if (this.#refusedRounds >= REFUSED_ROUNDS) {
      throw new InputError(
        `Every worker refuses this search: ${refusal}. Start one with the same strategy, data and version.`,
      );
    }
    if (refusal) this.#noteOnce(`A worker refuses this search: ${refusal}.`);
    else if (this.#unservedRounds > QUIET_ROUNDS) {
      this.#noteOnce(`Waiting for a worker at ${address}. Start one with "credence worker".`);
    }
  }

  #noteOnce(note: string): void {
    if (!this.#noted.has(note)) this.#onNote?.(note);
    this.#noted.add(note);
  }

  #ask<Reply>(request: Promise<Reply>): Promise<Reply> {
    return request.catch((error: Error) => {
      const reason =
        error.name === "MaxRetriesPerRequestError" ? "the connection is lost" : describeFailure(error);
      throw new InputError(`Redis at ${this.#connection.address} failed: ${reason}.`);
    });
  }
}
