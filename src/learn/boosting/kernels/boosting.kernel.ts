// The inner loops of histogram boosting. A "pair" is a gradient and a hessian, as two f64. A histogram holds
// 256 pairs for each column, the last being that of the missing values. Rows are listed as i32.

const MISSING: usize = 255;
const PAIR_BYTES: usize = 16;
const COLUMN_BYTES: usize = 256 * PAIR_BYTES;

/** Each row's pair under squared error, times its weight (f64). */
export function squaredErrorPairs(
  fitted: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  rows: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const weight = load<f64>(weights + (row << 3));
    store<f64>(
      pairs + (row << 4),
      weight * (load<f64>(fitted + (row << 3)) - load<f64>(labels + (row << 3))),
    );
    store<f64>(pairs + (row << 4), weight, 8);
  }
}

/** Sums the pairs of the listed rows by column and bin. `bins` is rows × columns, a byte each. */
export function fillHistogram(
  histogram: usize,
  bins: usize,
  columns: usize,
  pairs: usize,
  list: usize,
  count: usize,
): void {
  memory.fill(histogram, 0, columns * COLUMN_BYTES);
  for (const end = list + (count << 2); list < end; list += 4) {
    const row = <usize>load<i32>(list);
    const pair = v128.load(pairs + (row << 4));
    let bin = bins + row * columns;
    let column = histogram;
    const last = bin + columns;
    for (; bin + 4 <= last; bin += 4, column += 4 * COLUMN_BYTES) {
      const a = column + ((<usize>load<u8>(bin)) << 4);
      const b = column + ((<usize>load<u8>(bin, 1)) << 4);
      const c = column + ((<usize>load<u8>(bin, 2)) << 4);
      const d = column + ((<usize>load<u8>(bin, 3)) << 4);
      v128.store(a, f64x2.add(v128.load(a), pair));
      v128.store(b, f64x2.add(v128.load(b, COLUMN_BYTES), pair), COLUMN_BYTES);
      v128.store(c, f64x2.add(v128.load(c, 2 * COLUMN_BYTES), pair), 2 * COLUMN_BYTES);
      v128.store(d, f64x2.add(v128.load(d, 3 * COLUMN_BYTES), pair), 3 * COLUMN_BYTES);
    }
    for (; bin < last; bin++, column += COLUMN_BYTES) {
      const cell = column + ((<usize>load<u8>(bin)) << 4);
      v128.store(cell, f64x2.add(v128.load(cell), pair));
    }
  }
}

export function subtractHistogram(from: usize, part: usize, columns: usize): void {
  for (let offset: usize = 0; offset < columns * COLUMN_BYTES; offset += PAIR_BYTES) {
    v128.store(from + offset, f64x2.sub(v128.load(from + offset), v128.load(part + offset)));
  }
}

/**
 * Looks in one column for a split that scores above `best[0]`, the score being Σ G² ÷ (H + λ) over the two
 * sides. If it finds one, it sets `best` to (score, last bin on the left, whether missing values go left,
 * left G, left H), as f64, and returns true.
 */
export function improveSplit(
  best: usize,
  histogram: usize,
  column: usize,
  binCount: usize,
  gradient: f64,
  hessian: f64,
  l2: f64,
  minChildWeight: f64,
): bool {
  const cells = histogram + column * COLUMN_BYTES;
  const missing = v128.load(cells + MISSING * PAIR_BYTES);
  const directions = f64x2.extract_lane(missing, 1) > 0 ? 2 : 1;
  const total = f64x2(gradient, hessian);
  const before = load<f64>(best);
  let bestScore = before;
  for (let missingLeft = 0; missingLeft < directions; missingLeft++) {
    let left = missingLeft ? missing : f64x2.splat(0);
    for (let bin: usize = 0; bin < binCount; bin++) {
      left = f64x2.add(left, v128.load(cells + (bin << 4)));
      const right = f64x2.sub(total, left);
      const gradients = v128.shuffle<f64>(left, right, 0, 2);
      const hessians = v128.shuffle<f64>(left, right, 1, 3);
      const scores = f64x2.div(f64x2.mul(gradients, gradients), f64x2.add(hessians, f64x2.splat(l2)));
      const score = f64x2.extract_lane(scores, 0) + f64x2.extract_lane(scores, 1);
      if (score > bestScore && i64x2.all_true(f64x2.ge(hessians, f64x2.splat(minChildWeight)))) {
        bestScore = score;
        store<f64>(best, score);
        store<f64>(best, <f64>bin, 8);
        store<f64>(best, <f64>missingLeft, 16);
        v128.store(best, left, 24);
      }
    }
  }
  return bestScore > before;
}

/** Moves the listed rows that go left to the front, keeping their order, and returns how many they are. */
export function partition(
  list: usize,
  count: usize,
  spare: usize,
  columnBins: usize,
  lastLeftBin: u32,
  missingLeft: u32,
): usize {
  let left = list;
  let right = spare;
  // Adding 1 wraps the missing bin round to 0, so that one comparison serves both directions.
  const bound = lastLeftBin + missingLeft;
  for (let next = list, end = list + (count << 2); next < end; next += 4) {
    const row = load<i32>(next);
    const step = (<usize>(((<u32>load<u8>(columnBins + <usize>row) + missingLeft) & 255) <= bound)) << 2;
    store<i32>(left, row);
    store<i32>(right, row);
    left += step;
    right += 4 - step;
  }
  memory.copy(left, spare, right - spare);
  return (left - list) >> 2;
}

export function addToRows(fitted: usize, list: usize, count: usize, value: f64): void {
  for (const end = list + (count << 2); list < end; list += 4) {
    const cell = fitted + ((<usize>load<i32>(list)) << 3);
    store<f64>(cell, load<f64>(cell) + value);
  }
}
