import { multiplyAdd } from "./lanes";

/**
 * A 4 × 8 tile: c = start + a × b, from packed panels. Strides are in bytes. One step is written out four
 * times, because V8 does not unroll this loop and checks its stack on every turn.
 */
export function tile(
  depth: usize,
  a: usize,
  b: usize,
  start: usize,
  startStride: usize,
  c: usize,
  stride: usize,
): void {
  let left0 = v128.load(start);
  let right0 = v128.load(start, 16);
  let left1 = v128.load(start + startStride);
  let right1 = v128.load(start + startStride, 16);
  let left2 = v128.load(start + 2 * startStride);
  let right2 = v128.load(start + 2 * startStride, 16);
  let left3 = v128.load(start + 3 * startStride);
  let right3 = v128.load(start + 3 * startStride, 16);
  const end = a + 16 * depth;
  do {
    let left = v128.load(b);
    let right = v128.load(b, 16);
    let x = v128.load32_splat(a);
    left0 = multiplyAdd(x, left, left0);
    right0 = multiplyAdd(x, right, right0);
    x = v128.load32_splat(a, 4);
    left1 = multiplyAdd(x, left, left1);
    right1 = multiplyAdd(x, right, right1);
    x = v128.load32_splat(a, 8);
    left2 = multiplyAdd(x, left, left2);
    right2 = multiplyAdd(x, right, right2);
    x = v128.load32_splat(a, 12);
    left3 = multiplyAdd(x, left, left3);
    right3 = multiplyAdd(x, right, right3);
    a += 16;
    b += 32;
    if (a == end) break;

    left = v128.load(b);
    right = v128.load(b, 16);
    x = v128.load32_splat(a);
    left0 = multiplyAdd(x, left, left0);
    right0 = multiplyAdd(x, right, right0);
    x = v128.load32_splat(a, 4);
    left1 = multiplyAdd(x, left, left1);
    right1 = multiplyAdd(x, right, right1);
    x = v128.load32_splat(a, 8);
    left2 = multiplyAdd(x, left, left2);
    right2 = multiplyAdd(x, right, right2);
    x = v128.load32_splat(a, 12);
    left3 = multiplyAdd(x, left, left3);
    right3 = multiplyAdd(x, right, right3);
    a += 16;
    b += 32;
    if (a == end) break;

    left = v128.load(b);
    right = v128.load(b, 16);
    x = v128.load32_splat(a);
    left0 = multiplyAdd(x, left, left0);
    right0 = multiplyAdd(x, right, right0);
    x = v128.load32_splat(a, 4);
    left1 = multiplyAdd(x, left, left1);
    right1 = multiplyAdd(x, right, right1);
    x = v128.load32_splat(a, 8);
    left2 = multiplyAdd(x, left, left2);
    right2 = multiplyAdd(x, right, right2);
    x = v128.load32_splat(a, 12);
    left3 = multiplyAdd(x, left, left3);
    right3 = multiplyAdd(x, right, right3);
    a += 16;
    b += 32;
    if (a == end) break;

    left = v128.load(b);
    right = v128.load(b, 16);
    x = v128.load32_splat(a);
    left0 = multiplyAdd(x, left, left0);
    right0 = multiplyAdd(x, right, right0);
    x = v128.load32_splat(a, 4);
    left1 = multiplyAdd(x, left, left1);
    right1 = multiplyAdd(x, right, right1);
    x = v128.load32_splat(a, 8);
    left2 = multiplyAdd(x, left, left2);
    right2 = multiplyAdd(x, right, right2);
    x = v128.load32_splat(a, 12);
    left3 = multiplyAdd(x, left, left3);
    right3 = multiplyAdd(x, right, right3);
    a += 16;
    b += 32;
  } while (a != end);
  v128.store(c, left0);
  v128.store(c, right0, 16);
  v128.store(c + stride, left1);
  v128.store(c + stride, right1, 16);
  v128.store(c + 2 * stride, left2);
  v128.store(c + 2 * stride, right2, 16);
  v128.store(c + 3 * stride, left3);
  v128.store(c + 3 * stride, right3, 16);
}
