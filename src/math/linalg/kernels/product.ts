import { packRow } from "./gram";
import { dotTile, TILE } from "./tile";

/** The bytes of scratch that `product` needs for a Y of m rows. */
export function productScratch(m: usize, length: usize): usize {
  return ((m + 8) * (length + 2)) << 3;
}

/**
 * out = XYᵀ, n × m. Entry (i, k) of X is at `x` + i × `down` + k × `across` bytes, so X may be a matrix or its
 * transpose. Y has m rows of `length`, and is small. `ones` holds that many ones.
 */
export function product(
  x: usize,
  n: usize,
  length: usize,
  down: usize,
  across: usize,
  y: usize,
  m: usize,
  ones: usize,
  panels: usize,
  out: usize,
): void {
  const width = (length + 1) & ~1;
  const others = panels + (width << 5);
  memory.fill(panels, 0, ((((m + 3) & ~3) + 4) * width) << 3);
  for (let j: usize = 0; j < m; j++) {
    packRow(y + ((j * length) << 3), 8, ones, length, others + (((j & ~3) * width) << 3) + ((j & 3) << 4));
  }
  for (let i: usize = 0; i < n; i += 4) {
    const rows = min(4, n - i);
    for (let r: usize = 0; r < rows; r++)
      packRow(x + (i + r) * down, across, ones, length, panels + (r << 4));
    for (let j: usize = 0; j < m; j += 2) {
      dotTile(panels, others + (((j & ~3) * width) << 3) + ((j & 2) << 4), width);
      for (let r: usize = 0; r < rows; r++) {
        const at = out + (((i + r) * m + j) << 3);
        if (j + 1 < m) v128.store(at, v128.load(TILE + (r << 4)));
        else store<f64>(at, load<f64>(TILE + (r << 4)));
      }
    }
  }
}
