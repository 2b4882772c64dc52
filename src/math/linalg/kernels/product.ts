// The result is worked out in tiles of four rows by four columns, which fills the vector registers. X is large and is
// read where it lies. Y is small, and is copied into panels of four columns.
const SUMS = memory.data(128, 16);
/** The most rows of X that are read side by side, so that the processor can fetch ahead along each of them. */
const MOST_STREAMS: usize = 32;

/** The bytes of scratch that `product` needs for a Y of `length` × m. */
export function productScratch(length: usize, m: usize): usize {
  return (length * (m + 3)) << 3;
}

/**
 * out = XY, n × m, for a Y of `length` × m. Entry (i, k) of X is at `x` + i × `down` + k × `across` bytes, so X may be
 * a matrix or its transpose.
 */
export function product(
  x: usize,
  n: usize,
  length: usize,
  down: usize,
  across: usize,
  y: usize,
  m: usize,
  panels: usize,
  out: usize,
): void {
  memory.fill(out, 0, (n * m) << 3);
  const stretch = across > down ? MOST_STREAMS : length;
  for (let first: usize = 0; first < length; first += stretch) {
    const count = min(stretch, length - first);
    packColumns(y + ((first * m) << 3), count, m, panels);
    for (let i: usize = 0; i < n; i += 4) {
      for (let j: usize = 0; j < m; j += 4) {
        const rows = min(4, n - i);
        multiplyTile(x + i * down + first * across, rows, down, across, panels + ((j * count) << 3), count);
        addTile(out + ((i * m + j) << 3), rows, min(4, m - j), m << 3);
      }
    }
  }
}

function packColumns(y: usize, rows: usize, m: usize, panels: usize): void {
  for (let j: usize = 0, to = panels; j < m; j += 4) {
    for (let k: usize = 0, from = y + (j << 3); k < rows; k++, from += m << 3, to += 32) {
      for (let c: usize = 0; c < 4; c++)
        store<f64>(to + (c << 3), j + c < m ? load<f64>(from + (c << 3)) : 0);
    }
  }
}

/** Leaves four rows of X times a panel in `SUMS`. With fewer `rows`, the last stands in for the others. */
function multiplyTile(x: usize, rows: usize, down: usize, across: usize, panel: usize, length: usize): void {
  const second = min(1, rows - 1) * down;
  const third = min(2, rows - 1) * down;
  const fourth = (rows - 1) * down;
  let aLeft = f64x2.splat(0);
  let aRight = aLeft;
  let bLeft = aLeft;
  let bRight = aLeft;
  let cLeft = aLeft;
  let cRight = aLeft;
  let dLeft = aLeft;
  let dRight = aLeft;
  for (let at = x, four = panel, end = panel + (length << 5); four < end; at += across, four += 32) {
    const left = v128.load(four);
    const right = v128.load(four, 16);
    const a = v128.load64_splat(at);
    aLeft = f64x2.add(aLeft, f64x2.mul(a, left));
    aRight = f64x2.add(aRight, f64x2.mul(a, right));
    const b = v128.load64_splat(at + second);
    bLeft = f64x2.add(bLeft, f64x2.mul(b, left));
    bRight = f64x2.add(bRight, f64x2.mul(b, right));
    const c = v128.load64_splat(at + third);
    cLeft = f64x2.add(cLeft, f64x2.mul(c, left));
    cRight = f64x2.add(cRight, f64x2.mul(c, right));
    const d = v128.load64_splat(at + fourth);
    dLeft = f64x2.add(dLeft, f64x2.mul(d, left));
    dRight = f64x2.add(dRight, f64x2.mul(d, right));
  }
  v128.store(SUMS, aLeft);
  v128.store(SUMS, aRight, 16);
  v128.store(SUMS, bLeft, 32);
  v128.store(SUMS, bRight, 48);
  v128.store(SUMS, cLeft, 64);
  v128.store(SUMS, cRight, 80);
  v128.store(SUMS, dLeft, 96);
  v128.store(SUMS, dRight, 112);
}

function addTile(out: usize, rows: usize, columns: usize, stride: usize): void {
  for (let to = out, from = SUMS, end = SUMS + (rows << 5); from < end; to += stride, from += 32) {
    if (columns == 4) {
      v128.store(to, f64x2.add(v128.load(to), v128.load(from)));
      v128.store(to, f64x2.add(v128.load(to, 16), v128.load(from, 16)), 16);
    } else {
      for (let c: usize = 0; c < columns << 3; c += 8)
        store<f64>(to + c, load<f64>(to + c) + load<f64>(from + c));
    }
  }
}
