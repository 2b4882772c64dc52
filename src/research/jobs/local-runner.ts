import { availableParallelism } from "node:os";
import { type Job, type Outcome, type Runner, runJob } from "./job.js";
import type { Lab } from "./lab.js";
import type { ThreadPool } from "./thread-pool.js";

/** The first jobs are slow while the code warms up, so the pace is judged only after this long. */
const TRIAL_MILLISECONDS = 400;
/** Starting and warming up threads costs about as much as this much work saves. */
const WORTH_THREADS_MILLISECONDS = 3000;

/** Runs jobs in this process. Without a number of threads, it starts some once the work left would repay them. */
export class LocalRunner implements Runner {
  readonly #lab: Lab;
  readonly #threads: number | undefined;
  #pool: ThreadPool | undefined;

  constructor(lab: Lab, threads: number | undefined) {
    this.#lab = lab;
    this.#threads = threads;
  }

  async run(jobs: readonly Job[], finish: (job: Job, outcome: Outcome) => void): Promise<void> {
    const { source, file, settings, options } = this.#lab;
    const began = performance.now();
    let next = 0;
    while (next < jobs.length) {
      const threads = Math.min(this.#threads ?? availableParallelism(), jobs.length - next);
      if (file && threads > 1 && this.#wantsThreads(performance.now() - began, next, jobs.length - next)) {
        const { ThreadPool } = await import("./thread-pool.js");
        this.#pool ??= new ThreadPool({ ...file, market: settings.market, options }, threads);
      }
      const pool = this.#pool;
      if (pool) {
        const feed = async (): Promise<void> => {
          for (let job = jobs[next++]; job; job = jobs[next++]) finish(job, await pool.run(job));
        };
        await Promise.all(Array.from({ length: threads }, feed)).finally(() => {
          next = jobs.length;
        });
      } else {
        const job = jobs[next++];
        finish(job, await runJob(source, settings, job));
      }
    }
  }

  async close(): Promise<void> {
    await this.#pool?.close();
  }

  #wantsThreads(elapsed: number, done: number, left: number): boolean {
    if (this.#threads !== undefined) return true;
    return elapsed > TRIAL_MILLISECONDS && (elapsed / done) * left > WORTH_THREADS_MILLISECONDS;
  }
}
