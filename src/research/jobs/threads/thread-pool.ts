import { Piscina } from "piscina";
import { builtFile } from "../../../core/built-file.js";
import type { Market } from "../../../data/market.js";
import type { SharedOptions } from "../fingerprint.js";
import type { StrategyFile } from "../hashed-strategy.js";
import { type Fault, type Job, type Outcome, toError, toFault } from "../job.js";
import { sharedMarket } from "./shared-market.js";

export interface ThreadSetup extends Pick<StrategyFile, "path" | "hash"> {
  readonly market: Market;
  readonly options: SharedOptions;
}

/** `broken` where the thread could not load the strategy, or waits for ever on it. */
export type ThreadReply = Outcome | { readonly broken: Fault };

/** Threads that each load the strategy file, and share one copy of the market. */
export class ThreadPool {
  readonly #pool: Piscina<Job, ThreadReply>;

  constructor({ path, hash, market, options }: ThreadSetup, threads: number) {
    this.#pool = new Piscina({
      filename: builtFile("jobs.worker.js"),
      workerData: { path, hash, market: sharedMarket(market), options },
      minThreads: threads,
      maxThreads: threads,
      recordTiming: false,
    });
    // A thread that dies between jobs is replaced, and one that dies in a job fails that job.
    this.#pool.on("error", () => {});
  }

  async run(job: Job): Promise<Outcome> {
    const reply = await this.#pool.run(job).catch((error: unknown) => ({ fault: toFault(error) }));
    if ("broken" in reply) throw toError(reply.broken);
    return reply;
  }

  /** Keeps one job waiting for each thread, so that none is idle while a result is stored. */
  async runAll(jobs: readonly Job[], finish: (job: Job, outcome: Outcome) => void): Promise<void> {
    let next = 0;
    const feed = async (): Promise<void> => {
      while (next < jobs.length) {
        const job = jobs[next++];
        finish(job, await this.run(job));
      }
    };
    await Promise.all(Array.from({ length: 2 * this.#pool.maxThreads }, feed)).finally(() => {
      next = jobs.length;
    });
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
