// Arithmetic on four floats at once. Nothing here fuses a multiply with an add, so results are the same
// bytes on every processor.
//
// Loops with many constants are written do-while: V8 rebuilds vector constants on every turn of a for loop.

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

/** a × b + c */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

export function addTo(address: usize, value: v128): void {
  v128.store(address, f32x4.add(v128.load(address), value));
}

export function copyRow(columns: usize, from: usize, to: usize): void {
  let at: usize = 0;
  for (; at + 16 <= 4 * columns; at += 16) v128.store(to + at, v128.load(from + at));
  for (; at < 4 * columns; at += 4) store<f32>(to + at, load<f32>(from + at));
}

/** The sum of the lanes, in every lane. */
export function laneSum(x: v128): v128 {
  const pairs = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

/** The largest lane, in every lane. */
export function laneMax(x: v128): v128 {
  const pairs = f32x4.pmax(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

export const LOG2_E: f32 = <f32>Math.LOG2E;

/**
 * 2ˣ to a relative 3e-7, with x held within ±60 so that no later product is subnormal. Adding 1.5 × 2²³
 * leaves the nearest whole number in the low bits, and a polynomial covers the remainder.
 */
export function exp2(x: v128): v128 {
  const held = f32x4.pmin(f32x4.pmax(x, splat(-60)), splat(60));
  const shifted = f32x4.add(held, splat(12582912 + 127));
  const rest = f32x4.sub(held, f32x4.sub(shifted, splat(12582912 + 127)));
  const square = f32x4.mul(rest, rest);
  const low = multiplyAdd(rest, splat(0.69314697), splat(1));
  const middle = multiplyAdd(rest, splat(0.055507327), splat(0.24022242));
  const high = multiplyAdd(rest, splat(0.0013264727), splat(0.009671513));
  return f32x4.mul(multiplyAdd(multiplyAdd(high, square, middle), square, low), i32x4.shl(shifted, 23));
}
