import type { NetworkShape } from "./network.js";

/** A batch is always cut in the same places, so the number of threads cannot change how its sums round. */
export const MOST_SHARDS = 4;
/** Fewer windows than this make the matrix products too short to be quick. */
const LEAST_SHARD_WINDOWS = 16;

/** A batch of windows and its results, in memory that all threads see. */
export interface SharedBatch {
  /** The state of a `ShardQueue`. */
  readonly queue: Int32Array;
  /** The number of windows, 1 to train or 0 to forecast, and the seed of the dropout. */
  readonly task: Uint32Array;
  readonly weights: Float32Array;
  readonly windows: Float32Array;
  /** Windows × targets: given in training, and filled in by a forecast. */
  readonly targets: Float64Array;
  readonly targetWeights: Float64Array;
  /** For each shard, its mean loss and the gradient of that. */
  readonly losses: Float64Array;
  readonly gradients: readonly Float32Array[];
}

export function createSharedBatch(shape: NetworkShape, parameters: number, mostWindows: number): SharedBatch {
  const singles = (length: number): Float32Array => new Float32Array(new SharedArrayBuffer(4 * length));
  const doubles = (length: number): Float64Array => new Float64Array(new SharedArrayBuffer(8 * length));
  return {
    queue: new Int32Array(new SharedArrayBuffer(8)),
    task: new Uint32Array(new SharedArrayBuffer(12)),
    weights: singles(parameters),
    windows: singles(mostWindows * shape.inputRows * shape.columns),
    targets: doubles(mostWindows * shape.targets.length),
    targetWeights: doubles(shape.targets.length),
    losses: doubles(MOST_SHARDS),
    gradients: Array.from({ length: MOST_SHARDS }, () => singles(parameters)),
  };
}

/** The run of windows that each shard takes, from `first` up to but not including `end`. */
export function cutShards(windows: number): { first: number; end: number }[] {
  const size = Math.max(LEAST_SHARD_WINDOWS, Math.ceil(windows / MOST_SHARDS));
  return Array.from({ length: Math.ceil(windows / size) }, (_, shard) => ({
    first: shard * size,
    end: Math.min(windows, (shard + 1) * size),
  }));
}
