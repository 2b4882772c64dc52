import { multiplyAdd } from "./lanes";

/**
 * c = start + a × b for `count` tiles of 4 × 8 side by side, where the rows of a lie along memory and b is a packed
 * panel for each tile. Strides are in bytes. With a `height` below 4, the last row is computed more than once.
 *
 * One step is written out four times, because V8 does not unroll this loop and checks its stack on every turn. The
 * tests between the steps also keep it from loading all their operands first, which would spill the sums.
 */
export function multiplyTiles(
  height: usize,
  count: usize,
  depth: usize,
  aRows: usize,
  aDown: usize,
  panels: usize,
  start: usize,
  startDown: usize,
  c: usize,
  cDown: usize,
): void {
  const row1 = min<usize>(1, height - 1);
  const row2 = min<usize>(2, height - 1);
  const row3 = height - 1;
  do {
    let a = aRows;
    let b = panels;
    let remaining = depth;
    let left0 = v128.load(start);
    let right0 = v128.load(start, 16);
    let left1 = v128.load(start + row1 * startDown);
    let right1 = v128.load(start + row1 * startDown, 16);
    let left2 = v128.load(start + row2 * startDown);
    let right2 = v128.load(start + row2 * startDown, 16);
    let left3 = v128.load(start + row3 * startDown);
    let right3 = v128.load(start + row3 * startDown, 16);
    do {
      let left = v128.load(b);
      let right = v128.load(b, 16);
      let x = v128.load32_splat(a);
      left0 = multiplyAdd(x, left, left0);
      right0 = multiplyAdd(x, right, right0);
      x = v128.load32_splat(a + row1 * aDown);
      left1 = multiplyAdd(x, left, left1);
      right1 = multiplyAdd(x, right, right1);
      x = v128.load32_splat(a + row2 * aDown);
      left2 = multiplyAdd(x, left, left2);
      right2 = multiplyAdd(x, right, right2);
      x = v128.load32_splat(a + row3 * aDown);
      left3 = multiplyAdd(x, left, left3);
      right3 = multiplyAdd(x, right, right3);
      if (remaining == 1) break;

      left = v128.load(b, 32);
      right = v128.load(b, 48);
      x = v128.load32_splat(a, 4);
      left0 = multiplyAdd(x, left, left0);
      right0 = multiplyAdd(x, right, right0);
      x = v128.load32_splat(a + row1 * aDown, 4);
      left1 = multiplyAdd(x, left, left1);
      right1 = multiplyAdd(x, right, right1);
      x = v128.load32_splat(a + row2 * aDown, 4);
      left2 = multiplyAdd(x, left, left2);
      right2 = multiplyAdd(x, right, right2);
      x = v128.load32_splat(a + row3 * aDown, 4);
      left3 = multiplyAdd(x, left, left3);
      right3 = multiplyAdd(x, right, right3);
      if (remaining == 2) break;

      left = v128.load(b, 64);
      right = v128.load(b, 80);
      x = v128.load32_splat(a, 8);
      left0 = multiplyAdd(x, left, left0);
      right0 = multiplyAdd(x, right, right0);
      x = v128.load32_splat(a + row1 * aDown, 8);
      left1 = multiplyAdd(x, left, left1);
      right1 = multiplyAdd(x, right, right1);
      x = v128.load32_splat(a + row2 * aDown, 8);
      left2 = multiplyAdd(x, left, left2);
      right2 = multiplyAdd(x, right, right2);
      x = v128.load32_splat(a + row3 * aDown, 8);
      left3 = multiplyAdd(x, left, left3);
      right3 = multiplyAdd(x, right, right3);
      if (remaining == 3) break;

      left = v128.load(b, 96);
      right = v128.load(b, 112);
      x = v128.load32_splat(a, 12);
      left0 = multiplyAdd(x, left, left0);
      right0 = multiplyAdd(x, right, right0);
      x = v128.load32_splat(a + row1 * aDown, 12);
      left1 = multiplyAdd(x, left, left1);
      right1 = multiplyAdd(x, right, right1);
      x = v128.load32_splat(a + row2 * aDown, 12);
      left2 = multiplyAdd(x, left, left2);
      right2 = multiplyAdd(x, right, right2);
      x = v128.load32_splat(a + row3 * aDown, 12);
      left3 = multiplyAdd(x, left, left3);
      right3 = multiplyAdd(x, right, right3);
      a += 16;
      b += 128;
      remaining -= 4;
    } while (remaining);
    v128.store(c, left0);
    v128.store(c, right0, 16);
    v128.store(c + row1 * cDown, left1);
    v128.store(c + row1 * cDown, right1, 16);
    v128.store(c + row2 * cDown, left2);
    v128.store(c + row2 * cDown, right2, 16);
    v128.store(c + row3 * cDown, left3);
    v128.store(c + row3 * cDown, right3, 16);
    panels += 32 * depth;
    start += 32;
    c += 32;
  } while (--count);
}
