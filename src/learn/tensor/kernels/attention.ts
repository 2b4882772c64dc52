// One head of one sequence. Rows of q, k, v and out are `down` floats apart. `weights` has a row for each
// query, of `keys` rounded up to a multiple of 4, and then one float a query: 1 if it attends, 0 if lazy.
import { gemm } from "./gemm";
import { exp2, LOG2_E, laneMax, laneSum, multiplyAdd, splat } from "./lanes";

/** Subtracts the largest of a row's first `visible` scores, scales them, and sets the others to −∞. */
function centre(row: usize, padded: usize, visible: usize, scale: f32): void {
  const end = row + 4 * padded;
  for (let at = row + 4 * visible; at < end; at += 4) store<f32>(at, -Infinity);
  let largest = v128.load(row);
  for (let at = row + 16; at < end; at += 16) largest = f32x4.pmax(largest, v128.load(at));
  largest = laneMax(largest);
  for (let at = row; at < end; at += 16)
    v128.store(at, f32x4.mul(f32x4.sub(v128.load(at), largest), splat(scale)));
}

/** Replaces each x by 2ˣ ÷ the row's sum of them, where −∞ gives exactly 0. */
function normalise(rows: usize, padded: usize, scores: usize): void {
  const end = scores + 4 * rows * padded;
  let at = scores;
  do {
    const score = v128.load(at);
    v128.store(at, v128.andnot(inline.always(exp2(score)), f32x4.eq(score, splat(-Infinity))));
    at += 16;
  } while (at < end);
  for (let row = scores; row < end; row += 4 * padded) {
    let total = splat(0);
    for (at = row; at < row + 4 * padded; at += 16) total = f32x4.add(total, v128.load(at));
    const share = f32x4.div(splat(1), laneSum(total));
    for (at = row; at < row + 4 * padded; at += 16) v128.store(at, f32x4.mul(v128.load(at), share));
  }
}

/** Informer's sparsity measure of each query: its largest sampled score, less their sum ÷ `keys`. */
function measureQueries(
  queries: usize,
  keys: usize,
  scores: usize,
  sample: usize,
  sampled: usize,
  out: usize,
): void {
  for (let query: usize = 0; query < queries; query++, scores += 4 * ((keys + 3) & -4)) {
    let largest = splat(-Infinity);
    let total = splat(0);
    for (const end = sample + 4 * sampled; sample < end; sample += 4) {
      const score = v128.load32_splat(scores + 4 * load<u32>(sample));
      largest = f32x4.pmax(largest, score);
      total = f32x4.add(total, score);
    }
    v128.store32_lane(out + 4 * query, f32x4.sub(largest, f32x4.div(total, splat(<f32>keys))), 0);
  }
  v128.store(out + 4 * queries, splat(-Infinity));
}

function countAbove(size: usize, values: usize, level: f32): usize {
  const bar = splat(level);
  let count: usize = 0;
  for (let at = values; at < values + 4 * size; at += 16) {
    count += popcnt(i32x4.bitmask(f32x4.gt(v128.load(at), bar)));
  }
  return count;
}

/**
 * out = softmax(q kᵀ ÷ √width) v. Where `sampled` is above 0, `sample` lists that many keys for each query,
 * and only the `active` queries of highest measure (and any that tie) attend: the others weigh keys equally.
 * `spare` has room for `queries` + 4 floats.
 */
export function attend(
  queries: usize,
  keys: usize,
  width: usize,
  down: usize,
  q: usize,
  k: usize,
  v: usize,
  out: usize,
  weights: usize,
  causal: bool,
  sample: usize,
  sampled: usize,
  active: usize,
  spare: usize,
): void {
  const padded = (keys + 3) & -4;
  const attends = weights + 4 * queries * padded;
  const scale: f32 = 1 / sqrt(<f32>width);
  gemm(queries, keys, width, q, down, 1, k, 1, down, weights, padded, 0);
  if (sampled) measureQueries(queries, keys, weights, sample, sampled, spare);
  for (let query: usize = 0; query < queries; query++) {
    const row = weights + 4 * query * padded;
    const visible = causal ? query + 1 : keys;
    const lazy = sampled > 0 && countAbove(queries, spare, load<f32>(spare + 4 * query)) >= active;
    store<f32>(attends + 4 * query, lazy ? 0 : 1);
    if (lazy) for (let at = row; at < row + 4 * padded; at += 16) v128.store(at, splat(0));
    centre(row, padded, visible, scale * LOG2_E);
  }
  normalise(queries, padded, weights);
  gemm(queries, width, keys, weights, padded, 1, v, down, 1, out, down, 0);
}

/** Adds to dQ, dK and dV. `dScores` is scratch, the size of `weights`. */
export function attendBackward(
  queries: usize,
  keys: usize,
  width: usize,
  down: usize,
  q: usize,
  k: usize,
  v: usize,
  weights: usize,
  dOut: usize,
  dQ: usize,
  dK: usize,
  dV: usize,
  dScores: usize,
): void {
  const padded = (keys + 3) & -4;
  const attends = weights + 4 * queries * padded;
  const scale: f32 = 1 / sqrt(<f32>width);
  gemm(keys, width, queries, weights, 1, padded, dOut, down, 1, dV, down, dV);
  gemm(queries, keys, width, dOut, down, 1, v, 1, down, dScores, padded, 0);
  for (let query: usize = 0; query < queries; query++) {
    const begin: usize = 4 * query * padded;
    const end = begin + 4 * padded;
    for (let at = begin + 4 * keys; at < end; at += 4) store<f32>(dScores + at, 0);
    let mean = splat(0);
    for (let at = begin; at < end; at += 16)
      mean = multiplyAdd(v128.load(weights + at), v128.load(dScores + at), mean);
    mean = laneSum(mean);
    const factor = splat(scale * load<f32>(attends + 4 * query));
    for (let at = begin; at < end; at += 16) {
      const centred = f32x4.sub(v128.load(dScores + at), mean);
      v128.store(dScores + at, f32x4.mul(f32x4.mul(v128.load(weights + at), factor), centred));
    }
  }
  gemm(queries, width, keys, dScores, padded, 1, k, down, 1, dQ, down, dQ);
  gemm(keys, width, queries, dScores, 1, padded, q, down, 1, dK, down, dK);
}
