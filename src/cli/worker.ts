import { InputError } from "../core/errors.js";
import { startWorker, type WorkerOptions } from "../research/jobs/redis/worker.js";
import type { DataFlags } from "./data-flags.js";
import { marketFromFlags } from "./market-from-flags.js";
import { printNote } from "./progress.js";

export type WorkerFlags = DataFlags & Pick<WorkerOptions, "redis" | "strategy" | "threads">;

/** Runs until it is stopped. A run that it leaves unfinished passes to another worker. */
export async function runWorker({ redis, strategy, threads, ...data }: WorkerFlags): Promise<void> {
  if (data.data === "yahoo") {
    throw new InputError(
      'Workers need the very same data as the search. Save it with "credence data fetch", and give that folder.',
    );
  }
  // Bad data is refused now, and not at the first search.
  await marketFromFlags(data);
  await startWorker({
    redis,
    strategy,
    threads,
    market: ({ symbols = data.symbols, benchmark }) => marketFromFlags({ ...data, symbols, benchmark }),
    onNote: printNote,
  });
}
