// Matrix products after Goto and van de Geijn (2008): blocks of the right operand are packed into panels that
// stay in cache, and a 4 × 8 tile of the result is summed in registers. The left operand is read where it lies,
// unless it is a transpose.
import { multiplyTiles } from "./gemm-tile";
import { copyRow, splat } from "./lanes";

const DEPTH_BLOCK: usize = 256;
const ROW_BLOCK: usize = 32;
const COLUMN_BLOCK: usize = 256;

let packedA: usize = 0;
let packedB: usize = 0;
let edgeTile: usize = 0;
let zeros: usize = 0;

export function gemmWorkspaceBytes(): usize {
  return 4 * ((ROW_BLOCK + COLUMN_BLOCK) * DEPTH_BLOCK + 32 + COLUMN_BLOCK);
}

export function useGemmWorkspace(address: usize): void {
  packedA = address;
  packedB = packedA + 4 * ROW_BLOCK * DEPTH_BLOCK;
  edgeTile = packedB + 4 * COLUMN_BLOCK * DEPTH_BLOCK;
  zeros = edgeTile + 4 * 32;
  memory.fill(zeros, 0, 4 * COLUMN_BLOCK);
}

/** Packs four lanes that each lie along memory, `stride` bytes apart, by transposing 4 × 4 squares. */
function packAcross(from: usize, stride: usize, depth: usize, to: usize, step: usize): void {
  for (const end = from + 4 * depth; from < end; from += 16, to += 4 * step) {
    const a = v128.load(from);
    const b = v128.load(from + stride);
    const c = v128.load(from + 2 * stride);
    const d = v128.load(from + 3 * stride);
    const lowAb = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
    const lowCd = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
    const highAb = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
    const highCd = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
    v128.store(to, v128.shuffle<f64>(lowAb, lowCd, 0, 2));
    v128.store(to + step, v128.shuffle<f64>(lowAb, lowCd, 1, 3));
    v128.store(to + 2 * step, v128.shuffle<f64>(highAb, highCd, 0, 2));
    v128.store(to + 3 * step, v128.shuffle<f64>(highAb, highCd, 1, 3));
  }
}

/** Packs four lanes that lie side by side, with successive depths `stride` bytes apart. */
function packAlong(from: usize, stride: usize, depth: usize, to: usize, step: usize): void {
  for (const end = to + step * depth; to < end; from += 4 * stride, to += 4 * step) {
    v128.store(to, v128.load(from));
    v128.store(to + step, v128.load(from + stride));
    v128.store(to + 2 * step, v128.load(from + 2 * stride));
    v128.store(to + 3 * step, v128.load(from + 3 * stride));
  }
}

/**
 * Packs up to four lanes side by side, padded with zeros, with successive depths `step` bytes apart. Strides are in
 * bytes, and one of them is 4.
 */
function pack(
  from: usize,
  laneStride: usize,
  depthStride: usize,
  lanes: isize,
  depth: usize,
  to: usize,
  step: usize,
): void {
  let done: usize = lanes >= 4 ? depth & -4 : 0;
  if (laneStride == 4) packAlong(from, depthStride, done, to, step);
  else packAcross(from, laneStride, done, to, step);
  for (; done < depth; done++) {
    const at = from + done * depthStride;
    let values = splat(0);
    if (lanes > 0) values = v128.load32_zero(at);
    if (lanes > 1) values = v128.load32_lane(at + laneStride, values, 1);
    if (lanes > 2) values = v128.load32_lane(at + 2 * laneStride, values, 2);
    if (lanes > 3) values = v128.load32_lane(at + 3 * laneStride, values, 3);
    v128.store(to + done * step, values);
  }
}

function copyCorner(
  rows: usize,
  columns: usize,
  from: usize,
  fromStride: usize,
  to: usize,
  toStride: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    copyRow(columns, from + row * fromStride, to + row * toStride);
  }
}

/** Multiplies a block of rows by packed panels. A tile that overhangs the last column goes through a spare one. */
function multiplyBlock(
  rows: usize,
  columns: usize,
  depth: usize,
  a: usize,
  aDown: usize,
  panels: usize,
  start: usize,
  startDown: usize,
  c: usize,
  cDown: usize,
): void {
  const whole = columns & -8;
  for (let row: usize = 0; row < rows; row += 4, a += 4 * aDown, c += 4 * cDown) {
    const height = min<usize>(4, rows - row);
    const from = start ? start + row * startDown : zeros;
    if (whole) multiplyTiles(height, whole / 8, depth, a, aDown, panels, from, startDown, c, cDown);
    if (whole == columns) continue;
    copyCorner(height, columns - whole, from + 4 * whole, startDown, edgeTile, 32);
    multiplyTiles(height, 1, depth, a, aDown, panels + 4 * whole * depth, edgeTile, 32, edgeTile, 32);
    copyCorner(height, columns - whole, edgeTile, 32, c + 4 * whole, cDown);
  }
}

/** Where the block of a packed B that starts at depth `k` and at `column` lies, in bytes. */
function blockOffset(k: usize, column: usize, deep: usize, columns: usize): usize {
  return 4 * (k * ((columns + 7) & -8) + column * deep);
}

/** Packs a B that many products share. `to` has room for `depth` rows of `columns` rounded up to a multiple of 8. */
export function packOperand(
  depth: usize,
  columns: usize,
  b: usize,
  bDown: usize,
  bAcross: usize,
  to: usize,
): void {
  for (let k: usize = 0; k < depth; k += DEPTH_BLOCK) {
    const deep = min(DEPTH_BLOCK, depth - k);
    for (let column: usize = 0; column < ((columns + 7) & -8); column += 4) {
      const lanes = to + blockOffset(k, column & -8, deep, columns) + 4 * (column & 4);
      pack(b + 4 * (k * bDown + column * bAcross), 4 * bAcross, 4 * bDown, columns - column, deep, lanes, 32);
    }
  }
}

/**
 * C = start + A × B, for A of `rows` × `depth` and B of `depth` × `columns`. Each operand has a stride down
 * and a stride across, one of which is 1, so a transpose is a swap of the two. `start` is 0 for nothing,
 * `c` to accumulate, or else the address of one row that is added to every row. A B from `packOperand` has
 * strides of 0.
 */
export function gemm(
  rows: usize,
  columns: usize,
  depth: usize,
  a: usize,
  aDown: usize,
  aAcross: usize,
  b: usize,
  bDown: usize,
  bAcross: usize,
  c: usize,
  cDown: usize,
  start: usize,
): void {
  for (let k: usize = 0; k < depth; k += DEPTH_BLOCK) {
    const deep = min(DEPTH_BLOCK, depth - k);
    const base = k ? c : start;
    const baseDown = base == c ? cDown : 0;
    for (let column: usize = 0; column < columns; column += COLUMN_BLOCK) {
      const wide = min(COLUMN_BLOCK, columns - column);
      const panels = bDown ? packedB : b + blockOffset(k, column, deep, columns);
      if (bDown) packOperand(deep, wide, b + 4 * (k * bDown + column * bAcross), bDown, bAcross, packedB);
      for (let row: usize = 0; row < rows; row += ROW_BLOCK) {
        const tall = min(ROW_BLOCK, rows - row);
        let block = a + 4 * (row * aDown + k * aAcross);
        let down: usize = 4 * aDown;
        if (aAcross != 1) {
          // The block is copied so that its rows lie along memory.
          down = 4 * ((deep + 3) & -4);
          for (let at: usize = 0; at < deep; at += 4) {
            pack(block + 4 * at * aAcross, 4 * aAcross, 4, deep - at, tall, packedA + 4 * at, down);
          }
          block = packedA;
        }
        const from = base ? base + 4 * (row * baseDown + column) : 0;
        const to = c + 4 * (row * cDown + column);
        multiplyBlock(tall, wide, deep, block, down, panels, from, 4 * baseDown, to, 4 * cDown);
      }
    }
  }
}
