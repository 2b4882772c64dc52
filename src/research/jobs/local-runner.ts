import { availableParallelism } from "node:os";
import { type Job, type Outcome, type Runner, runJob } from "./job.js";
import { runRecordedJob } from "./recorded-job.js";
import type { SearchSetup } from "./search-setup.js";
import type { ThreadPool } from "./threads/thread-pool.js";

/** The first jobs are slow while the code warms up, so the pace is judged only after this long. */
const TRIAL_MILLISECONDS = 500;
/** Starting and warming up threads costs about as much as this much work saves. */
const WORTH_THREADS_MILLISECONDS = 3000;

/** Runs jobs in this process. Without a number of threads, it starts some once the work left would repay them. */
export class LocalRunner implements Runner {
  readonly #setup: SearchSetup;
  readonly #isAutomatic: boolean;
  readonly #recordsReads: boolean;
  #pool: ThreadPool | undefined;

  /** Threads that are asked for start now, and load while the search is being planned. */
  static async open(
    setup: SearchSetup,
    threads: number | undefined,
    recordsReads = false,
  ): Promise<LocalRunner> {
    const runner = new LocalRunner(setup, threads === undefined, recordsReads);
    await runner.#startThreads(threads ?? 1);
    return runner;
  }

  private constructor(setup: SearchSetup, isAutomatic: boolean, recordsReads: boolean) {
    this.#recordsReads = recordsReads;
    this.#setup = setup;
    this.#isAutomatic = isAutomatic;
  }

  async run(jobs: readonly Job[], finish: (job: Job, outcome: Outcome) => void): Promise<void> {
    const { source, file, settings } = this.#setup;
    const began = performance.now();
    let done = 0;
    while (done < jobs.length && !this.#pool) {
      const job = jobs[done++];
      finish(
        job,
        await (file && this.#recordsReads
          ? runRecordedJob(file, settings, job)
          : runJob(source, settings, job)),
      );
      const elapsed = performance.now() - began;
      const left = jobs.length - done;
      if (
        this.#isAutomatic &&
        elapsed > TRIAL_MILLISECONDS &&
        (elapsed / done) * left > WORTH_THREADS_MILLISECONDS
      ) {
        await this.#startThreads(Math.min(availableParallelism(), left));
      }
    }
    await this.#pool?.runAll(jobs.slice(done), finish);
  }

  async close(): Promise<void> {
    await this.#pool?.close();
  }

  async #startThreads(threads: number): Promise<void> {
    const { file, settings, options } = this.#setup;
    if (!file || threads < 2) return;
    const { ThreadPool } = await import("./threads/thread-pool.js");
    this.#pool = new ThreadPool({ ...file, market: settings.market, options }, threads);
  }
}
