// Matrix products after Goto and van de Geijn (2008): blocks of both operands are packed into panels that
// stay in cache, and a 4 × 8 tile of the result is summed in registers.
import { tile } from "./gemm-tile";
import { copyRow, splat } from "./lanes";

const DEPTH_BLOCK: usize = 256;
const ROW_BLOCK: usize = 32;
const COLUMN_BLOCK: usize = 256;

let packedA: usize = 0;
let packedB: usize = 0;
let edgeTile: usize = 0;
let zeros: usize = 0;

export function gemmWorkspaceBytes(): usize {
  return 4 * ((ROW_BLOCK + COLUMN_BLOCK) * DEPTH_BLOCK + 32 + 8);
}

export function useGemmWorkspace(address: usize): void {
  packedA = address;
  packedB = packedA + 4 * ROW_BLOCK * DEPTH_BLOCK;
  edgeTile = packedB + 4 * COLUMN_BLOCK * DEPTH_BLOCK;
  zeros = edgeTile + 4 * 32;
  memory.fill(zeros, 0, 4 * 8);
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
 * Packs `lanes` × `depth` values into panels `width` lanes wide, depth-major within a panel and padded with
 * zeros. Strides are in bytes, and one of them is 4.
 */
function pack(
  from: usize,
  laneStride: usize,
  depthStride: usize,
  lanes: usize,
  depth: usize,
  to: usize,
  width: usize,
): void {
  const step: usize = 4 * width;
  for (let lane: usize = 0; lane < ((lanes + width - 1) & -width); lane += 4) {
    const source = from + lane * laneStride;
    const target = to + 4 * ((lane & -width) * depth + (lane & (width - 1)));
    const filled = lane < lanes ? min<usize>(4, lanes - lane) : 0;
    let done: usize = filled == 4 ? depth & -4 : 0;
    if (laneStride == 4) packAlong(source, depthStride, done, target, step);
    else packAcross(source, laneStride, done, target, step);
    for (; done < depth; done++) {
      const at = source + done * depthStride;
      let values = splat(0);
      if (filled > 0) values = v128.load32_zero(at);
      if (filled > 1) values = v128.load32_lane(at + laneStride, values, 1);
      if (filled > 2) values = v128.load32_lane(at + 2 * laneStride, values, 2);
      if (filled > 3) values = v128.load32_lane(at + 3 * laneStride, values, 3);
      v128.store(target + done * step, values);
    }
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

/** Multiplies the packed blocks. A tile that overhangs the result goes through a spare one. */
function multiplyPacked(
  rows: usize,
  columns: usize,
  depth: usize,
  panels: usize,
  start: usize,
  startStride: usize,
  c: usize,
  stride: usize,
): void {
  for (let column: usize = 0; column < columns; column += 8) {
    const b = panels + 4 * column * depth;
    for (let row: usize = 0; row < rows; row += 4) {
      const a = packedA + 4 * row * depth;
      const from = start ? start + row * startStride + 4 * column : zeros;
      const to = c + row * stride + 4 * column;
      if (row + 4 <= rows && column + 8 <= columns) tile(depth, a, b, from, startStride, to, stride);
      else {
        const height = min<usize>(4, rows - row);
        const width = min<usize>(8, columns - column);
        copyCorner(height, width, from, startStride, edgeTile, 32);
        tile(depth, a, b, edgeTile, 32, edgeTile, 32);
        copyCorner(height, width, edgeTile, 32, to, stride);
      }
    }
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
    pack(b + 4 * k * bDown, 4 * bAcross, 4 * bDown, columns, deep, to + blockOffset(k, 0, deep, columns), 8);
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
        pack(a + 4 * (row * aDown + k * aAcross), 4 * aDown, 4 * aAcross, tall, deep, packedA, 4);
        const from = base ? base + 4 * (row * baseDown + column) : 0;
        multiplyPacked(
          tall,
          wide,
          deep,
          panels,
          from,
          4 * baseDown,
          c + 4 * (row * cDown + column),
          4 * cDown,
        );
      }
    }
  }
}
