import { InputError } from "../../core/errors.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import type { Origin } from "../forecaster.js";
import { addGradients, countWeights, readWeights } from "../tensor/weights.js";
import { type NetworkSpec, type Replica, runShard } from "./replica.js";
import { assignWorkers } from "./replica-threads.js";
import { ShardQueue } from "./shard-queue.js";
import { createSharedBatch, cutShards, type SharedBatch } from "./shared-batch.js";

const FORECAST_WINDOWS = 256;
/** A worker counts as lost when none of its shards ends within this time, plus ten times that of this thread's work. */
const PATIENCE_MILLISECONDS = 2000;

interface TrainingBatch {
  readonly origins: readonly Origin[];
  /** Origins × targets. */
  readonly targets: ArrayLike<number>;
  readonly targetWeights: ArrayLike<number>;
  /** Of the dropout: a whole number below 2³². */
  readonly seed: number;
}

/**
 * Runs a network on batches of windows, with each batch's shards spread over threads. This thread takes every shard
 * that no other has claimed, so it never waits for one to start. Call `close` to release them.
 */
export class DataParallel {
  readonly replica: Replica;
  /** How many shards other threads have run. */
  delegatedShards = 0;
  #batch: SharedBatch;
  readonly #mostWindows: number;

  constructor(replica: Replica, spec: NetworkSpec, batchSize: number, threads: number) {
    this.replica = replica;
    this.#mostWindows = Math.max(batchSize, FORECAST_WINDOWS);
    this.#batch = this.#newBatch();
    assignWorkers(threads, { spec, batch: this.#batch });
  }

  /** Origins × targets. */
  forecast(series: readonly Matrix[], origins: readonly Origin[]): Float64Array {
    const { length: targets } = this.replica.shape.targets;
    const forecasts = new Float64Array(origins.length * targets);
    for (let first = 0; first < origins.length; first += FORECAST_WINDOWS) {
      const part = origins.slice(first, first + FORECAST_WINDOWS);
      this.#run(series, part);
      forecasts.set(this.#batch.targets.subarray(0, part.length * targets), first * targets);
    }
    return forecasts;
  }

  /** Returns the weighted mean squared error, and adds its gradient to that of the replica's parameters. */
  differentiate(series: readonly Matrix[], training: TrainingBatch): number {
    const { origins } = training;
    this.#run(series, origins, training);
    const { losses, gradients } = this.#batch;
    let loss = 0;
    for (const [shard, { first, end }] of cutShards(origins.length).entries()) {
      const share = (end - first) / origins.length;
      addGradients(this.replica.network, share, gradients[shard]);
      loss += share * losses[shard];
    }
    return loss;
  }

  close(): void {
    new ShardQueue(this.#batch.queue).close();
  }

  #run(series: readonly Matrix[], origins: readonly Origin[], training?: TrainingBatch): void {
    const began = performance.now();
    const batch = this.#batch;
    this.#copyWindows(series, origins);
    readWeights(this.replica.network, batch.weights);
    batch.task.set([origins.length, training ? 1 : 0, training?.seed ?? 0]);
    if (training) {
      batch.targets.set(training.targets);
      batch.targetWeights.set(training.targetWeights);
    }
    const queue = new ShardQueue(batch.queue);
    let others = cutShards(origins.length).length;
    queue.offer(others);
    queue.drain((shard) => {
      runShard(this.replica, batch, shard);
      others--;
    });
    if (queue.awaitFinish(PATIENCE_MILLISECONDS + 10 * (performance.now() - began))) {
      this.delegatedShards += others;
      return;
    }
    // A thread that is only late may still write, so this one goes on alone in memory of its own.
    this.close();
    this.#batch = this.#newBatch();
    this.#run(series, origins, training);
  }

  #copyWindows(series: readonly Matrix[], origins: readonly Origin[]): void {
    const { inputRows, columns } = this.replica.shape;
    const size = inputRows * columns;
    for (const [index, origin] of origins.entries()) {
      const { data, rows } = series[origin.series];
      if (origin.row + 1 < inputRows || origin.row >= rows) {
        throw new InputError(
          `Series ${origin.series} does not have ${inputRows} rows that end at row ${origin.row}.`,
        );
      }
      const end = (origin.row + 1) * columns;
      this.#batch.windows.set(data.subarray(end - size, end), index * size);
    }
  }

  #newBatch(): SharedBatch {
    return createSharedBatch(this.replica.shape, countWeights(this.replica.network), this.#mostWindows);
  }
}
