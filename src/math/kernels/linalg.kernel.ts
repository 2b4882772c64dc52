// Double-precision linear algebra. Every product is taken between rows, four against two at a time, which
// fills the vector registers and reads memory in order. A packed triangle has row i at entry i(i + 1) ÷ 2.

/** Where `dotTile` leaves its four pairs. */
const TILE = memory.data(64, 16);

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

function totals(first: v128, second: v128): v128 {
  return f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
}

function dot(x: usize, y: usize, length: usize): f64 {
  const bytes = length << 3;
  let even = f64x2.splat(0);
  let odd = even;
  let k: usize = 0;
  for (; k + 32 <= bytes; k += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(x + k), v128.load(y + k)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(x + k, 16), v128.load(y + k, 16)));
  }
  let sum = total(f64x2.add(even, odd));
  for (; k < bytes; k += 8) sum += load<f64>(x + k) * load<f64>(y + k);
  return sum;
}

/** x += times × y. */
function addMultiple(x: usize, y: usize, length: usize, times: f64): void {
  const pair = f64x2.splat(times);
  const paired = (length & ~1) << 3;
  for (let k: usize = 0; k < paired; k += 16) {
    v128.store(x + k, f64x2.add(v128.load(x + k), f64x2.mul(pair, v128.load(y + k))));
  }
  if (length & 1) store<f64>(x + paired, load<f64>(x + paired) + times * load<f64>(y + paired));
}

/** The products of rows a, b, c and d with rows x and y, over an even `length`. */
function dotTile(a: usize, b: usize, c: usize, d: usize, x: usize, y: usize, length: usize): void {
  let ax = f64x2.splat(0);
  let ay = ax;
  let bx = ax;
  let by = ax;
  let cx = ax;
  let cy = ax;
  let dx = ax;
  let dy = ax;
  for (let k: usize = 0, bytes = length << 3; k < bytes; k += 16) {
    const xk = v128.load(x + k);
    const yk = v128.load(y + k);
    const ak = v128.load(a + k);
    ax = f64x2.add(ax, f64x2.mul(ak, xk));
    ay = f64x2.add(ay, f64x2.mul(ak, yk));
    const bk = v128.load(b + k);
    bx = f64x2.add(bx, f64x2.mul(bk, xk));
    by = f64x2.add(by, f64x2.mul(bk, yk));
    const ck = v128.load(c + k);
    cx = f64x2.add(cx, f64x2.mul(ck, xk));
    cy = f64x2.add(cy, f64x2.mul(ck, yk));
    const dk = v128.load(d + k);
    dx = f64x2.add(dx, f64x2.mul(dk, xk));
    dy = f64x2.add(dy, f64x2.mul(dk, yk));
  }
  v128.store(TILE, totals(ax, ay));
  v128.store(TILE, totals(bx, by), 16);
  v128.store(TILE, totals(cx, cy), 32);
  v128.store(TILE, totals(dx, dy), 48);
}

/** out = XXᵀ, n × n, for n rows of an even `length`. */
export function gram(x: usize, n: usize, length: usize, out: usize): void {
  const stride = length << 3;
  const last = n - 1;
  for (let i: usize = 0; i < n; i += 4) {
    const a = x + i * stride;
    const b = x + min(i + 1, last) * stride;
    const c = x + min(i + 2, last) * stride;
    const d = x + min(i + 3, last) * stride;
    const end = min(i + 4, n);
    for (let j: usize = 0; j < end; j += 2) {
      const next = min(j + 1, last);
      dotTile(a, b, c, d, x + j * stride, x + next * stride, length);
      for (let row = i; row < end; row++) {
        const first = load<f64>(TILE + ((row - i) << 4));
        const second = load<f64>(TILE + ((row - i) << 4), 8);
        store<f64>(out + ((row * n + j) << 3), first);
        store<f64>(out + ((row * n + next) << 3), second);
        store<f64>(out + ((j * n + row) << 3), first);
        store<f64>(out + ((next * n + row) << 3), second);
      }
    }
  }
}

/**
 * Replaces a row of an even `length` by (row − its mean under `weights`) × `scales`, and adds the square of
 * each entry to `squares`.
 */
export function centre(row: usize, length: usize, weights: usize, scales: usize, squares: usize): void {
  const mean = f64x2.splat(dot(row, weights, length));
  for (let k: usize = 0, bytes = length << 3; k < bytes; k += 16) {
    const value = f64x2.mul(f64x2.sub(v128.load(row + k), mean), v128.load(scales + k));
    v128.store(row + k, value);
    v128.store(squares + k, f64x2.add(v128.load(squares + k), f64x2.mul(value, value)));
  }
}

export function sumOfSquares(x: usize, length: usize): f64 {
  return dot(x, x, length);
}

export function scale(x: usize, length: usize, factor: f64): void {
  for (let k: usize = 0; k < length; k++) store<f64>(x + (k << 3), load<f64>(x + (k << 3)) * factor);
}

function packedRow(triangle: usize, i: usize): usize {
  return triangle + ((i * (i + 1)) << 2);
}

/**
 * Replaces a packed symmetric matrix by its Cholesky factor, and writes the diagonal's reciprocals. A row
 * whose pivot is at most `tolerance` of its diagonal entry gets a column of zeros and a reciprocal of zero.
 */
export function factorise(triangle: usize, n: usize, reciprocals: usize, tolerance: f64): void {
  const ragged = n & 3;
  for (let i: usize = 0; i < ragged; i++) finishRow(triangle, i, 0, reciprocals, tolerance);
  for (let i = ragged; i < n; i += 4) {
    const a = packedRow(triangle, i);
    const b = packedRow(triangle, i + 1);
    const c = packedRow(triangle, i + 2);
    const d = packedRow(triangle, i + 3);
    const paired = i & ~1;
    for (let j: usize = 0; j < paired; j += 2) {
      const y = packedRow(triangle, j + 1);
      const column = j << 3;
      dotTile(a, b, c, d, packedRow(triangle, j), y, j);
      const link = load<f64>(y + column);
      finishPair(a + column, TILE, reciprocals + column, link);
      finishPair(b + column, TILE + 16, reciprocals + column, link);
      finishPair(c + column, TILE + 32, reciprocals + column, link);
      finishPair(d + column, TILE + 48, reciprocals + column, link);
    }
    for (let row = i; row < i + 4; row++) finishRow(triangle, row, paired, reciprocals, tolerance);
  }
}

function finishPair(entries: usize, products: usize, reciprocals: usize, link: f64): void {
  const first = (load<f64>(entries) - load<f64>(products)) * load<f64>(reciprocals);
  const second = (load<f64>(entries, 8) - load<f64>(products, 8) - first * link) * load<f64>(reciprocals, 8);
  v128.store(entries, f64x2(first, second));
}

function finishRow(triangle: usize, i: usize, from: usize, reciprocals: usize, tolerance: f64): void {
  const row = packedRow(triangle, i);
  for (let j = from; j < i; j++) {
    const rest = load<f64>(row + (j << 3)) - dot(row, packedRow(triangle, j), j);
    store<f64>(row + (j << 3), rest * load<f64>(reciprocals + (j << 3)));
  }
  const diagonal = load<f64>(row + (i << 3));
  const pivot = diagonal - dot(row, row, i);
  const root = pivot > tolerance * abs(diagonal) ? sqrt(pivot) : 0;
  store<f64>(row + (i << 3), root);
  store<f64>(reciprocals + (i << 3), root > 0 ? 1 / root : 0);
}

/** x = L⁻¹x. */
export function solveLower(triangle: usize, n: usize, reciprocals: usize, x: usize): void {
  for (let i: usize = 0; i < n; i++) {
    const rest = load<f64>(x + (i << 3)) - dot(packedRow(triangle, i), x, i);
    store<f64>(x + (i << 3), rest * load<f64>(reciprocals + (i << 3)));
  }
}

/** x = L⁻ᵀx. */
export function solveUpper(triangle: usize, n: usize, reciprocals: usize, x: usize): void {
  for (let i = n; i-- > 0; ) {
    const value = load<f64>(x + (i << 3)) * load<f64>(reciprocals + (i << 3));
    store<f64>(x + (i << 3), value);
    addMultiple(x, packedRow(triangle, i), i, -value);
  }
}

/** out = (A + diag(d))x for a symmetric A, reading only the rows where x is not zero. */
export function multiplySparse(a: usize, d: usize, n: usize, x: usize, out: usize): void {
  memory.fill(out, 0, n << 3);
  for (let k: usize = 0; k < n << 3; k += 8) {
    const value = load<f64>(x + k);
    if (value == 0) continue;
    addMultiple(out, a + k * n, n, value);
    store<f64>(out + k, load<f64>(out + k) + value * load<f64>(d + k));
  }
}

/** out = Ax. */
export function multiply(a: usize, rows: usize, columns: usize, x: usize, out: usize): void {
  for (let i: usize = 0; i < rows; i++) store<f64>(out + (i << 3), dot(a + ((i * columns) << 3), x, columns));
}
