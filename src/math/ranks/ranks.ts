import { newVector } from "../linalg/vector.js";
import { Kernels } from "../wasm.js";

// Sorting and ranking of finite numbers, in linear time, for work that does it on every day of a run.

type Exports = Record<"sort" | "rank" | "correlate", (...addresses: number[]) => number>;

const SCRATCH_BYTES = 160;

/** Its memory is laid out once for the longest list so far. */
class RankKernels extends Kernels<Exports> {
  values = 0;
  order = 0;
  others = 0;
  scratch = 0;
  #capacity = 0;
  readonly #start = this.top;

  load(values: Float64Array, others?: Float64Array): this {
    if (values.length > this.#capacity) {
      this.#capacity = values.length;
      this.top = this.#start;
      [this.values, this.order, this.others, this.scratch] = [8, 4, 8, SCRATCH_BYTES].map((bytes) =>
        this.allocate(bytes * values.length),
      );
    }
    this.numbers.set(values, this.values / 8);
    if (others) this.numbers.set(others, this.others / 8);
    return this;
  }
}

let shared: RankKernels | undefined;

function load(values: Float64Array, others?: Float64Array): RankKernels {
  shared ??= new RankKernels("ranks");
  return shared.load(values, others);
}

/** The values in ascending order, and their positions. Ties keep their order. Both hold only until the next call here. */
export function sortValues(values: Float64Array): { sorted: Float64Array; order: Int32Array } {
  const kernels = load(values);
  kernels.run.sort(kernels.values, kernels.order, values.length, kernels.scratch);
  return {
    sorted: kernels.f64(kernels.values, values.length),
    order: kernels.i32(kernels.order, values.length),
  };
}

/** A copy of the items, in ascending order of a finite number. Ties keep their order. */
export function sortBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item[] {
  const values = newVector(items.length);
  for (let i = 0; i < values.length; i++) values[i] = measure(items[i]);
  const { order } = sortValues(values);
  return items.map((_, place) => items[order[place]]);
}

/** Each value's rank, from −1 to 1. Ties share their mean rank. `ranks` may be `values`. */
export function rankValues(values: Float64Array, ranks = newVector(values.length)): Float64Array {
  const kernels = load(values);
  kernels.run.rank(kernels.values, kernels.order, values.length, kernels.scratch);
  ranks.set(kernels.f64(kernels.scratch, values.length));
  return ranks;
}

/** Spearman's correlation, where one side has been through `rankValues`. NaN if either is all alike. */
export function correlateRanks(ranks: Float64Array, values: Float64Array): number {
  const kernels = load(values, ranks);
  return kernels.run.correlate(kernels.values, kernels.order, values.length, kernels.scratch, kernels.others);
}
