// A bucket sort of 64-bit floats that carries each value's 32-bit position along.

/** A run this short is left to the final insertion sort. */
const SHORT_RUN: i32 = 16;
/** From this depth on, buckets go by the values' bits. That ends within 13 more levels, however lopsided they are. */
const DEEPEST_BY_SIZE: i32 = 3;

function valueAt(values: usize, at: i32): f64 {
  return load<f64>(values + ((<usize>at) << 3));
}

function wholeAt(numbers: usize, at: i32): i32 {
  return load<i32>(numbers + ((<usize>at) << 2));
}

function setValue(values: usize, at: i32, value: f64): void {
  store<f64>(values + ((<usize>at) << 3), value);
}

function setWhole(numbers: usize, at: i32, value: i32): void {
  store<i32>(numbers + ((<usize>at) << 2), value);
}

/** A whole number that ascends as the values do, and is the same for both zeros. */
function toOrderedBits(value: f64): i64 {
  const size = reinterpret<i64>(abs(value));
  return value < 0 ? -size : size;
}

/** Leaves every value within a short run of its place. `spare` has 16 bytes a value, and `ends` 8 for each level. */
function deal(values: usize, order: usize, count: i32, spare: usize, ends: usize, depth: i32): void {
  let lows = v128.load64_splat(values + ((<usize>(count - 1)) << 3));
  let highs = lows;
  for (let i = 0; i + 1 < count; i += 2) {
    const pair = v128.load(values + ((<usize>i) << 3));
    lows = f64x2.pmin(lows, pair);
    highs = f64x2.pmax(highs, pair);
  }
  const lowest = min(f64x2.extract_lane(lows, 0), f64x2.extract_lane(lows, 1));
  const highest = max(f64x2.extract_lane(highs, 0), f64x2.extract_lane(highs, 1));
  if (lowest == highest) return;

  const spareOrder = spare + ((<usize>count) << 3);
  const buckets = spareOrder + ((<usize>count) << 2);
  const bucketCount = 2 * count;
  memory.copy(spare, values, (<usize>count) << 3);
  memory.copy(spareOrder, order, (<usize>count) << 2);
  memory.fill(ends, 0, (<usize>bucketCount) << 2);
  const scale = <f64>(bucketCount - 1) / (highest - lowest);
  if (depth < DEEPEST_BY_SIZE && scale > 0 && scale < Infinity) {
    // Adding 2⁵² leaves a number's nearest whole value in its low bits.
    for (let i = 0; i < count; i++)
      setWhole(buckets, i, <i32>reinterpret<i64>((valueAt(values, i) - lowest) * scale + 4503599627370496.0));
  } else {
    const first = toOrderedBits(lowest);
    const shift = max<i64>(33 + <i64>clz(bucketCount) - clz(toOrderedBits(highest) - first), 0);
    for (let i = 0; i < count; i++)
      setWhole(buckets, i, <i32>((toOrderedBits(valueAt(values, i)) - first) >>> shift));
  }
  for (let i = 0; i < count; i++) setWhole(ends, wholeAt(buckets, i), wholeAt(ends, wholeAt(buckets, i)) + 1);
  let isCrowded = false;
  for (let bucket = 0, start = 0; bucket < bucketCount; bucket++) {
    const size = wholeAt(ends, bucket);
    setWhole(ends, bucket, start);
    if (size > SHORT_RUN) isCrowded = true;
    start += size;
  }
  for (let i = 0; i < count; i++) {
    const place = wholeAt(ends, wholeAt(buckets, i));
    setWhole(ends, wholeAt(buckets, i), place + 1);
    setValue(values, place, valueAt(spare, i));
    setWhole(order, place, wholeAt(spareOrder, i));
  }
  for (let bucket = 0, start = 0; isCrowded && bucket < bucketCount; bucket++) {
    const end = wholeAt(ends, bucket);
    if (end - start > SHORT_RUN) {
      deal(
        values + ((<usize>start) << 3),
        order + ((<usize>start) << 2),
        end - start,
        spare,
        ends + ((<usize>bucketCount) << 2),
        depth + 1,
      );
    }
    start = end;
  }
}

/** Sorts `values` in place, and writes where each came from into `order`. `scratch` has 160 bytes a value. */
export function sort(values: usize, order: usize, count: i32, scratch: usize): void {
  for (let i = 0; i < count; i++) setWhole(order, i, i);
  if (count > SHORT_RUN) deal(values, order, count, scratch, scratch + ((<usize>count) << 4), 0);
  for (let i = 1; i < count; i++) {
    const value = valueAt(values, i);
    if (valueAt(values, i - 1) <= value) continue;
    const position = wholeAt(order, i);
    let to = i;
    do {
      setValue(values, to, valueAt(values, to - 1));
      setWhole(order, to, wholeAt(order, to - 1));
      to--;
    } while (to > 0 && valueAt(values, to - 1) > value);
    setValue(values, to, value);
    setWhole(order, to, position);
  }
}

/** Writes the ranks, from −1 to 1, at the start of `scratch`. */
export function rank(values: usize, order: usize, count: i32, scratch: usize): void {
  sort(values, order, count, scratch);
  const span = <f64>max(count - 1, 1);
  for (let first = 0, end = 1; first < count; end++) {
    if (end < count && valueAt(values, end) == valueAt(values, first)) continue;
    const shared = <f64>(first + end - count) / span;
    do setValue(scratch, wholeAt(order, first++), shared);
    while (first < end);
  }
}

/** Spearman's correlation of `values` with the `ranks` of something else. */
export function correlate(values: usize, order: usize, count: i32, scratch: usize, ranks: usize): f64 {
  rank(values, order, count, scratch);
  let xy = 0.0;
  let xx = 0.0;
  let yy = 0.0;
  for (let i = 0; i < count; i++) {
    const x = valueAt(ranks, i);
    const y = valueAt(scratch, i);
    xy += x * y;
    xx += x * x;
    yy += y * y;
  }
  return xy / sqrt(xx * yy);
}
