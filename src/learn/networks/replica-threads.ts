import { availableParallelism } from "node:os";
import { isMainThread, Worker } from "node:worker_threads";
import { builtFile } from "../../core/built-file.js";
import type { NetworkSpec } from "./replica.js";
import { MOST_SHARDS, type SharedBatch } from "./shared-batch.js";

export interface Assignment {
  readonly spec: NetworkSpec;
  readonly batch: SharedBatch;
}

/** Kept from one fit to the next, since their code is then warm. They do not keep the process alive. */
const workers = new Set<Worker>();

/** A sweep's threads already have a core each, so they start no more. */
export function defaultThreads(): number {
  return isMainThread ? availableParallelism() : 1;
}

/** Sets `threads` − 1 workers to serve the batch's queue beside this thread, until the queue is closed. */
export function assignWorkers(threads: number, assignment: Assignment): void {
  const wanted = Math.min(threads, MOST_SHARDS) - 1;
  while (workers.size < wanted) {
    const worker = new Worker(builtFile("replica.worker.js"), { execArgv: [] });
    // Its shards fall to the calling thread, which meets the same error if the fault is in the work.
    worker.on("error", () => workers.delete(worker)).unref();
    workers.add(worker);
  }
  for (const worker of [...workers].slice(0, wanted)) worker.postMessage(assignment);
}
