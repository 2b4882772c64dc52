// Products are taken between rows, four against two at a time, which fills the vector registers. For that, rows
// are copied into panels: four rows interleaved, two entries of each at a time, so that one address walks them all.
import { totals } from "./vectors";

/** Where `dotTile` leaves its four pairs. */
export const TILE = memory.data(64, 16);

/** The products of a panel's four rows with two adjacent rows of a panel, over an even `length`. */
export function dotTile(panel: usize, pair: usize, length: usize): void {
  let ax = f64x2.splat(0);
  let ay = ax;
  let bx = ax;
  let by = ax;
  let cx = ax;
  let cy = ax;
  let dx = ax;
  let dy = ax;
  for (let four = panel, two = pair, end = panel + (length << 5); four < end; four += 64, two += 64) {
    const x = v128.load(two);
    const y = v128.load(two, 16);
    const a = v128.load(four);
    ax = f64x2.add(ax, f64x2.mul(a, x));
    ay = f64x2.add(ay, f64x2.mul(a, y));
    const b = v128.load(four, 16);
    bx = f64x2.add(bx, f64x2.mul(b, x));
    by = f64x2.add(by, f64x2.mul(b, y));
    const c = v128.load(four, 32);
    cx = f64x2.add(cx, f64x2.mul(c, x));
    cy = f64x2.add(cy, f64x2.mul(c, y));
    const d = v128.load(four, 48);
    dx = f64x2.add(dx, f64x2.mul(d, x));
    dy = f64x2.add(dy, f64x2.mul(d, y));
  }
  v128.store(TILE, totals(ax, ay));
  v128.store(TILE, totals(bx, by), 16);
  v128.store(TILE, totals(cx, cy), 32);
  v128.store(TILE, totals(dx, dy), 48);
}
