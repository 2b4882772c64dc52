import { addInto } from "./elementwise";
import { addTo, copyRow } from "./lanes";

export function copyRows(
  rows: usize,
  columns: usize,
  from: usize,
  fromDown: usize,
  to: usize,
  toDown: usize,
): void {
  for (let row: usize = 0; row < rows; row++)
    copyRow(columns, from + 4 * row * fromDown, to + 4 * row * toDown);
}

/** Adds `scale` times every row of x to the one row `out`. */
export function addRowsInto(rows: usize, columns: usize, scale: f32, x: usize, out: usize): void {
  const stride: usize = 4 * columns;
  let row: usize = 0;
  for (; columns % 4 == 0 && row + 4 <= rows; row += 4) {
    for (let at: usize = 0, from = x + row * stride; at < stride; at += 16, from += 16) {
      const upper = f32x4.add(v128.load(from), v128.load(from + stride));
      const lower = f32x4.add(v128.load(from + 2 * stride), v128.load(from + 3 * stride));
      addTo(out + at, f32x4.mul(f32x4.splat(scale), f32x4.add(upper, lower)));
    }
  }
  for (; row < rows; row++) addInto(columns, scale, x + row * stride, out);
}

/** out[i] = x[indices[i]], by rows, or zeros where the index is −1. */
export function gatherRows(count: usize, columns: usize, indices: usize, x: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const row = load<i32>(indices + 4 * i);
    if (row >= 0) copyRow(columns, x + 4 * columns * row, out + 4 * columns * i);
    else for (let at = i * columns; at < (i + 1) * columns; at++) store<f32>(out + 4 * at, 0);
  }
}

/** out[indices[i]] += x[i], by rows. */
export function scatterRows(count: usize, columns: usize, indices: usize, x: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const row = load<i32>(indices + 4 * i);
    if (row >= 0) addInto(columns, 1, x + 4 * columns * i, out + 4 * columns * row);
  }
}

/** The largest of each `group` successive rows, column by column. `columns` is a multiple of 4. */
export function maxRows(groups: usize, group: usize, columns: usize, x: usize, out: usize): void {
  const stride: usize = 4 * columns;
  for (let i: usize = 0; i < groups; i++, x += group * stride, out += stride) {
    for (let at: usize = 0; at < stride; at += 16) {
      let best = v128.load(x + at);
      for (let row: usize = 1; row < group; row++) best = f32x4.pmax(best, v128.load(x + row * stride + at));
      v128.store(out + at, best);
    }
  }
}

/** Passes each gradient to the first row of its group that holds the maximum. */
export function maxRowsBackward(
  groups: usize,
  group: usize,
  columns: usize,
  x: usize,
  out: usize,
  dOut: usize,
  dX: usize,
): void {
  const stride: usize = 4 * columns;
  for (let i: usize = 0; i < groups; i++) {
    for (let at: usize = 0; at < stride; at += 16) {
      const best = v128.load(out + i * stride + at);
      let unclaimed = v128.load(dOut + i * stride + at);
      for (let row = i * group; row < (i + 1) * group; row++) {
        const holds = f32x4.eq(v128.load(x + row * stride + at), best);
        addTo(dX + row * stride + at, v128.and(unclaimed, holds));
        unclaimed = v128.andnot(unclaimed, holds);
      }
    }
  }
}
