import { multiplyAdd, splat } from "./lanes";

export function sumOfSquares(size: usize, x: usize): f64 {
  let total: f64 = 0;
  for (let at: usize = 0; at < 4 * size; at += 4) total += <f64>load<f32>(x + at) * <f64>load<f32>(x + at);
  return total;
}

/**
 * With g = clip × gradient: updates the moments, sets value = keep × value − rate × m ÷ (√v + epsilon), and
 * clears the gradient. The caller folds the bias corrections into `rate` and `epsilon`.
 */
export function adamStep(
  size: usize,
  value: usize,
  gradient: usize,
  first: usize,
  second: usize,
  clip: f32,
  firstShare: f32,
  secondShare: f32,
  rate: f32,
  epsilon: f32,
  keep: f32,
): void {
  let at: usize = 0;
  do {
    const g = f32x4.mul(v128.load(gradient + at), splat(clip));
    let m = v128.load(first + at);
    let v = v128.load(second + at);
    m = multiplyAdd(f32x4.sub(g, m), splat(firstShare), m);
    v = multiplyAdd(f32x4.sub(f32x4.mul(g, g), v), splat(secondShare), v);
    const move = f32x4.div(f32x4.mul(m, splat(-rate)), f32x4.add(f32x4.sqrt(v), splat(epsilon)));
    v128.store(value + at, multiplyAdd(v128.load(value + at), splat(keep), move));
    v128.store(first + at, m);
    v128.store(second + at, v);
    v128.store(gradient + at, splat(0));
    at += 16;
  } while (at < 4 * size);
}
