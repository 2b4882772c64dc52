// A row of `gates` holds the input, forget, candidate and output gates, each `hidden` (a multiple of 4) long.
import { exp2, LOG2_E, multiplyAdd, splat } from "./lanes";

/** to = height × sigmoid(height × x) + 1 − height: the sigmoid for a height of 1, and tanh for 2. */
function squash(bytes: usize, height: f32, x: usize, to: usize): void {
  const rate = splat(-height * LOG2_E);
  const floor = splat(1 - height);
  let at: usize = 0;
  do {
    const decay = inline.always(exp2(f32x4.mul(v128.load(x + at), rate)));
    v128.store(to + at, f32x4.add(f32x4.div(splat(height), f32x4.add(decay, splat(1))), floor));
    at += 16;
  } while (at < bytes);
}

/** Activates the gates in place, then cell = f × previous + i × g, squashed = tanh(cell), out = o × squashed. */
export function lstmStep(
  batch: usize,
  hidden: usize,
  gates: usize,
  previous: usize,
  cell: usize,
  squashed: usize,
  out: usize,
  outDown: usize,
): void {
  const stride: usize = 4 * hidden;
  for (let row: usize = 0; row < batch; row++) {
    const gate = gates + 4 * row * stride;
    squash(2 * stride, 1, gate, gate);
    squash(stride, 2, gate + 2 * stride, gate + 2 * stride);
    squash(stride, 1, gate + 3 * stride, gate + 3 * stride);
    for (let at: usize = 0; at < stride; at += 16) {
      const added = f32x4.mul(v128.load(gate + at), v128.load(gate + 2 * stride + at));
      const place = row * stride + at;
      v128.store(
        cell + place,
        multiplyAdd(v128.load(gate + stride + at), v128.load(previous + place), added),
      );
    }
  }
  squash(batch * stride, 2, cell, squashed);
  for (let row: usize = 0; row < batch; row++) {
    const outputGate = gates + (4 * row + 3) * stride;
    for (let at: usize = 0; at < stride; at += 16) {
      const value = f32x4.mul(v128.load(outputGate + at), v128.load(squashed + row * stride + at));
      v128.store(out + 4 * row * outDown + at, value);
    }
  }
}

/** Replaces the gates by the gradients of their inputs, and `dCell` by that of the previous cell. */
export function lstmStepBackward(
  batch: usize,
  hidden: usize,
  gates: usize,
  previous: usize,
  squashed: usize,
  dOut: usize,
  dCell: usize,
): void {
  const stride: usize = 4 * hidden;
  const one = splat(1);
  for (let row: usize = 0; row < batch; row++) {
    for (let at = row * stride, gate = gates + 4 * at; at < (row + 1) * stride; at += 16, gate += 16) {
      const output = v128.load(gate + 3 * stride);
      const state = v128.load(squashed + at);
      const passed = f32x4.mul(v128.load(dOut + at), output);
      const dState = multiplyAdd(passed, f32x4.sub(one, f32x4.mul(state, state)), v128.load(dCell + at));
      v128.store(gate + 3 * stride, f32x4.mul(f32x4.mul(passed, state), f32x4.sub(one, output)));
      const input = v128.load(gate);
      const candidate = v128.load(gate + 2 * stride);
      const admitted = f32x4.mul(dState, input);
      v128.store(gate, f32x4.mul(f32x4.mul(admitted, candidate), f32x4.sub(one, input)));
      v128.store(gate + 2 * stride, f32x4.mul(admitted, f32x4.sub(one, f32x4.mul(candidate, candidate))));
      const forget = v128.load(gate + stride);
      const kept = f32x4.mul(dState, forget);
      v128.store(gate + stride, f32x4.mul(f32x4.mul(kept, v128.load(previous + at)), f32x4.sub(one, forget)));
      v128.store(dCell + at, kept);
    }
  }
}
