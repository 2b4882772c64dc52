/** A run this short is left to the final insertion sort. */
const SHORT_RUN = 16;
/** Values that span many orders of magnitude defeat the buckets, and go to a comparison sort after this many tries. */
const DEEPEST = 6;

/**
 * Sorts and ranks finite numbers in its own memory, which makes it cheap to call for every day of a run.
 * It deals them into buckets by size, which takes linear time on all but the most lopsided data.
 */
export class Ranker {
  /** After `sort`: the values' positions, from the lowest value to the highest. Ties keep their order. */
  readonly order: Int32Array;
  /** After `sort`: the values in that order. */
  readonly sorted: Float64Array;
  readonly #buckets: Int32Array;
  readonly #starts: Int32Array;
  readonly #spareOrder: Int32Array;
  readonly #spareValues: Float64Array;

  constructor(capacity: number) {
    this.order = new Int32Array(capacity);
    this.sorted = new Float64Array(capacity);
    this.#buckets = new Int32Array(capacity);
    this.#starts = new Int32Array(2 * capacity + 2);
    this.#spareOrder = new Int32Array(capacity);
    this.#spareValues = new Float64Array(capacity);
  }

  sort(values: Float64Array, count: number): void {
    const { order, sorted } = this;
    for (let i = 0; i < count; i++) {
      order[i] = i;
      sorted[i] = values[i];
    }
    if (count > SHORT_RUN) this.#deal(0, count, 0);
    for (let i = 1; i < count; i++) {
      const value = sorted[i];
      if (sorted[i - 1] <= value) continue;
      const position = order[i];
      let to = i;
      for (; to > 0 && sorted[to - 1] > value; to--) {
        sorted[to] = sorted[to - 1];
        order[to] = order[to - 1];
      }
      sorted[to] = value;
      order[to] = position;
    }
  }

  /** Writes each value's rank, from −1 to 1, into `ranks`, which may be `values`. Ties share their mean rank. */
  rank(values: Float64Array, count: number, ranks: Float64Array): void {
    this.sort(values, count);
    const { order, sorted } = this;
    const span = Math.max(count - 1, 1);
    for (let first = 0, end = 1; first < count; end++) {
      if (end < count && sorted[end] === sorted[first]) continue;
      const rank = (first + end - count) / span;
      while (first < end) ranks[order[first++]] = rank;
    }
  }

  /** Leaves every value within a short run of its place. */
  #deal(from: number, to: number, depth: number): void {
    const { order, sorted } = this;
    const buckets = this.#buckets;
    const starts = this.#starts;
    const spareOrder = this.#spareOrder;
    const spareValues = this.#spareValues;
    let lowest = sorted[from];
    let highest = lowest;
    for (let i = from; i < to; i++) {
      const value = sorted[i];
      spareValues[i] = value;
      spareOrder[i] = order[i];
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    if (lowest === highest) return;
    const bucketCount = 2 * (to - from);
    const scale = (bucketCount - 1) / (highest - lowest);
    if (depth === DEEPEST || !(scale > 0 && scale < Infinity)) {
      this.#compare(from, to);
      return;
    }
    starts.fill(0, 0, bucketCount);
    for (let i = from; i < to; i++) {
      const bucket = ((spareValues[i] - lowest) * scale) | 0;
      buckets[i] = bucket;
      starts[bucket]++;
    }
    let crowded: number[] | undefined;
    for (let bucket = 0, start = from; bucket < bucketCount; bucket++) {
      const size = starts[bucket];
      starts[bucket] = start;
      if (size > SHORT_RUN) {
        crowded ??= [];
        crowded.push(start, start + size);
      }
      start += size;
    }
    for (let i = from; i < to; i++) {
      const place = starts[buckets[i]]++;
      sorted[place] = spareValues[i];
      order[place] = spareOrder[i];
    }
    for (let i = 0; crowded && i < crowded.length; i += 2) this.#deal(crowded[i], crowded[i + 1], depth + 1);
  }

  #compare(from: number, to: number): void {
    const values = this.#spareValues;
    const places = Array.from({ length: to - from }, (_, i) => from + i).sort(
      (a, b) => values[a] - values[b],
    );
    places.forEach((place, i) => {
      this.sorted[from + i] = values[place];
      this.order[from + i] = this.#spareOrder[place];
    });
  }
}
