// `columns` is a multiple of 4. `moments` keeps each row's mean and 1 ÷ deviation for the backward pass.
import { addTo, laneSum, multiplyAdd, splat } from "./lanes";

export function layerNorm(
  rows: usize,
  columns: usize,
  epsilon: f32,
  x: usize,
  gain: usize,
  bias: usize,
  out: usize,
  moments: usize,
): void {
  const stride: usize = 4 * columns;
  const share = splat(1 / <f32>columns);
  for (let row: usize = 0; row < rows; row++, x += stride, out += stride, moments += 8) {
    let total = splat(0);
    for (let at: usize = 0; at < stride; at += 16) total = f32x4.add(total, v128.load(x + at));
    const mean = f32x4.mul(laneSum(total), share);
    let squares = splat(0);
    for (let at: usize = 0; at < stride; at += 16) {
      const centred = f32x4.sub(v128.load(x + at), mean);
      squares = multiplyAdd(centred, centred, squares);
    }
    const scale = f32x4.div(splat(1), f32x4.sqrt(multiplyAdd(laneSum(squares), share, splat(epsilon))));
    for (let at: usize = 0; at < stride; at += 16) {
      const standard = f32x4.mul(f32x4.sub(v128.load(x + at), mean), scale);
      v128.store(out + at, multiplyAdd(standard, v128.load(gain + at), v128.load(bias + at)));
    }
    v128.store32_lane(moments, mean, 0);
    v128.store32_lane(moments, scale, 0, 4);
  }
}

/** With z the standardised row and g = dOut × gain: dX += (g − mean(g) − z mean(g z)) ÷ deviation. */
export function layerNormBackward(
  rows: usize,
  columns: usize,
  x: usize,
  gain: usize,
  moments: usize,
  dOut: usize,
  dX: usize,
  dGain: usize,
  dBias: usize,
): void {
  const stride: usize = 4 * columns;
  const share = splat(1 / <f32>columns);
  for (let row: usize = 0; row < rows; row++, x += stride, dOut += stride, dX += stride, moments += 8) {
    const mean = v128.load32_splat(moments);
    const scale = v128.load32_splat(moments, 4);
    let total = splat(0);
    let along = splat(0);
    for (let at: usize = 0; at < stride; at += 16) {
      const incoming = v128.load(dOut + at);
      const weighted = f32x4.mul(incoming, f32x4.mul(f32x4.sub(v128.load(x + at), mean), scale));
      total = multiplyAdd(incoming, v128.load(gain + at), total);
      along = multiplyAdd(weighted, v128.load(gain + at), along);
      addTo(dGain + at, weighted);
      addTo(dBias + at, incoming);
    }
    const level = f32x4.mul(laneSum(total), share);
    const tilt = f32x4.mul(f32x4.mul(laneSum(along), share), scale);
    for (let at: usize = 0; at < stride; at += 16) {
      const explained = multiplyAdd(f32x4.sub(v128.load(x + at), mean), tilt, level);
      const gradient = f32x4.mul(v128.load(dOut + at), v128.load(gain + at));
      addTo(dX + at, f32x4.mul(f32x4.sub(gradient, explained), scale));
    }
  }
}
