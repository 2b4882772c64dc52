import { dotTile, TILE } from "./tile";

/** The most columns in a panel of `gram`, so that a few hundred rows stay in the processor's cache. */
const PANEL_COLUMNS: usize = 256;

/** The bytes of scratch that `gram` needs for n rows. */
export function gramScratch(n: usize): usize {
  return ((n + 3) * PANEL_COLUMNS) << 3;
}

/**
 * out = X diag(scales)² Xᵀ, n × n, where entry (i, k) of X is at `x` + i × `down` + k × `across` bytes. So X may
 * be a matrix or its transpose.
 */
export function gram(
  x: usize,
  n: usize,
  length: usize,
  down: usize,
  across: usize,
  scales: usize,
  panels: usize,
  out: usize,
): void {
  memory.fill(out, 0, (n * n) << 3);
  const chunks = (length + PANEL_COLUMNS - 1) / PANEL_COLUMNS;
  for (let chunk: usize = 0, first: usize = 0; chunk < chunks; chunk++) {
    const columns = min(((length - first) / (chunks - chunk) + 1) & ~1, length - first);
    const width = (columns + 1) & ~1;
    for (let i: usize = 0; i < n; i += 4) {
      const panel = panels + ((i * width) << 3);
      const rows = min(4, n - i);
      if (rows < 4) memory.fill(panel, 0, width << 5);
      for (let r: usize = 0; r < rows; r++) {
        packRow(
          x + (i + r) * down + first * across,
          across,
          scales + (first << 3),
          columns,
          panel + (r << 4),
        );
      }
      for (let j: usize = 0; j < i + rows; j += 2) {
        dotTile(panel, panels + (((j & ~3) * width) << 3) + ((j & 2) << 4), width);
        for (let r = j > i ? j - i : 0; r < rows; r++) {
          const at = out + (((i + r) * n + j) << 3);
          if (j < i + r) v128.store(at, f64x2.add(v128.load(at), v128.load(TILE + (r << 4))));
          else store<f64>(at, load<f64>(at) + load<f64>(TILE + (r << 4)));
        }
      }
    }
    first += columns;
  }
  mirror(out, n);
}

function packRow(row: usize, across: usize, scales: usize, columns: usize, into: usize): void {
  let from = row;
  let to = into;
  let scale = scales;
  for (const end = scales + ((columns & ~1) << 3); scale < end; scale += 16, from += across << 1, to += 64) {
    const pair = v128.load64_lane(from + across, v128.load64_zero(from), 1);
    v128.store(to, f64x2.mul(pair, v128.load(scale)));
  }
  if (columns & 1) v128.store(to, f64x2(load<f64>(from) * load<f64>(scale), 0));
}

/** Copies the lower triangle of an n × n matrix onto the upper, in squares of two by two. */
export function mirror(a: usize, n: usize): void {
  const stride = n << 3;
  const even = n & ~1;
  for (let j: usize = 0; j < even; j += 2) {
    let from = a + j * stride + (j << 3);
    let to = from;
    store<f64>(to, load<f64>(from + stride), 8);
    for (let i = j + 2; i < even; i += 2) {
      from += stride << 1;
      to += 16;
      const upper = v128.load(from);
      const lower = v128.load(from + stride);
      v128.store(to, v128.shuffle<f64>(upper, lower, 0, 2));
      v128.store(to + stride, v128.shuffle<f64>(upper, lower, 1, 3));
    }
  }
  if (even == n) return;
  for (let j: usize = 0; j < even; j++)
    store<f64>(a + j * stride + (even << 3), load<f64>(a + even * stride + (j << 3)));
}
