// A packed triangle has row i at entry i(i + 1) ÷ 2.
import { dotTile, TILE } from "./tile";
import { addMultiple, dot } from "./vectors";

function packedRow(triangle: usize, i: usize): usize {
  return triangle + ((i * (i + 1)) << 2);
}

/** Packs A + diag(d), for a symmetric n × n matrix A. */
export function packLower(a: usize, d: usize, n: usize, triangle: usize): void {
  for (let i: usize = 0; i < n; i++) {
    const row = packedRow(triangle, i);
    const from = a + ((i * n) << 3);
    const last = i << 3;
    for (let k: usize = 0; k < last; k += 16) v128.store(row + k, v128.load(from + k));
    store<f64>(row + last, load<f64>(from + last) + load<f64>(d + last));
  }
}

/** Where a triangle's rows from i, a multiple of 4, are among its panels. With i = n + 3, the bytes of them all. */
export function trianglePanel(i: usize): usize {
  return (i * (i + 4)) << 2;
}

/**
 * Replaces a packed symmetric matrix by its Cholesky factor, and writes the diagonal's reciprocals. A row
 * whose pivot is at most `tolerance` of its diagonal entry gets a column of zeros and a reciprocal of zero.
 */
export function factorise(
  triangle: usize,
  n: usize,
  reciprocals: usize,
  tolerance: f64,
  panels: usize,
): void {
  for (let i: usize = 0; i < n; i += 4) {
    const panel = panels + trianglePanel(i);
    const rows = min(4, n - i);
    if (rows < 4) memory.fill(panel, 0, i << 5);
    for (let j: usize = 0; j < i; j += 2) {
      dotTile(panel, panels + trianglePanel(j & ~3) + ((j & 2) << 4), j);
      const column = j << 3;
      const link = load<f64>(packedRow(triangle, j + 1) + column);
      for (let r: usize = 0; r < rows; r++) {
        const entries = packedRow(triangle, i + r) + column;
        const rest = f64x2.sub(v128.load(entries), v128.load(TILE + (r << 4)));
        const first = f64x2.extract_lane(rest, 0) * load<f64>(reciprocals + column);
        const second = (f64x2.extract_lane(rest, 1) - first * link) * load<f64>(reciprocals + column, 8);
        v128.store(entries, f64x2(first, second));
        v128.store(panel + (j << 5) + (r << 4), f64x2(first, second));
      }
    }
    for (let r: usize = 0; r < rows; r++) {
      finishRow(triangle, i + r, i, reciprocals, tolerance);
      v128.store(panel + (i << 5) + (r << 4), v128.load(packedRow(triangle, i + r) + (i << 3)));
    }
  }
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
