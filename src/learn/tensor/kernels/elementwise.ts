// Every buffer is padded to a whole vector, so these may run up to three floats past `size`.
import { addTo, exp2, LOG2_E, multiplyAdd, splat } from "./lanes";

export function sum(size: usize, a: usize, b: usize, out: usize): void {
  for (let at: usize = 0; at < 4 * size; at += 16) {
    v128.store(out + at, f32x4.add(v128.load(a + at), v128.load(b + at)));
  }
}

export function multiply(size: usize, a: usize, b: usize, out: usize): void {
  for (let at: usize = 0; at < 4 * size; at += 16) {
    v128.store(out + at, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  }
}

/** out += scale × x, for exactly `size` floats, so it may be used on one row of a matrix. */
export function addInto(size: usize, scale: f32, x: usize, out: usize): void {
  let at: usize = 0;
  for (; at + 16 <= 4 * size; at += 16) addTo(out + at, f32x4.mul(splat(scale), v128.load(x + at)));
  for (; at < 4 * size; at += 4) store<f32>(out + at, load<f32>(out + at) + scale * load<f32>(x + at));
}

/** x Φ(x) and its slope Φ(x) + x φ(x). Φ is from Abramowitz and Stegun 26.2.17, good to 7.5e-8. */
export function gelu(size: usize, input: usize, out: usize, slope: usize): void {
  let at: usize = 0;
  do {
    const x = v128.load(input + at);
    const bell = inline.always(exp2(f32x4.mul(f32x4.mul(x, x), splat(-0.5 * LOG2_E))));
    const density = f32x4.mul(bell, splat(0.39894228));
    const t = f32x4.div(splat(1), multiplyAdd(f32x4.abs(x), splat(0.2316419), splat(1)));
    let series = multiplyAdd(t, splat(1.330274429), splat(-1.821255978));
    series = multiplyAdd(t, series, splat(1.781477937));
    series = multiplyAdd(t, series, splat(-0.356563782));
    series = multiplyAdd(t, series, splat(0.31938153));
    const tail = f32x4.mul(f32x4.mul(t, series), density);
    const below = v128.bitselect(tail, f32x4.sub(splat(1), tail), i32x4.shr_s(x, 31));
    v128.store(out + at, f32x4.mul(x, below));
    v128.store(slope + at, multiplyAdd(x, density, below));
    at += 16;
  } while (at < 4 * size);
}

/** x above zero and eˣ − 1 below, and its slope. */
export function elu(size: usize, input: usize, out: usize, slope: usize): void {
  let at: usize = 0;
  do {
    const x = v128.load(input + at);
    const growth = inline.always(exp2(f32x4.mul(f32x4.pmin(x, splat(0)), splat(LOG2_E))));
    v128.store(out + at, f32x4.add(f32x4.pmax(x, splat(0)), f32x4.sub(growth, splat(1))));
    v128.store(slope + at, growth);
    at += 16;
  } while (at < 4 * size);
}

/** 0 with probability `rate` and 1 ÷ (1 − rate) otherwise, from a hash of the seed and the position. */
export function dropoutMask(size: usize, rate: f32, seed: i32, mask: usize): void {
  const threshold = i32x4.splat(<i32>(rate * 16777216));
  const kept = splat(1 / (1 - rate));
  let counter = i32x4.add(i32x4.splat(seed), i32x4(0, 1, 2, 3));
  let at: usize = 0;
  do {
    let hash = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), i32x4.splat(0x85ebca6b));
    hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 13)), i32x4.splat(0xc2b2ae35));
    v128.store(mask + at, v128.andnot(kept, i32x4.lt_s(i32x4.shr_u(hash, 8), threshold)));
    counter = i32x4.add(counter, i32x4.splat(4));
    at += 16;
  } while (at < 4 * size);
}
