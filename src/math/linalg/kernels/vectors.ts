export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function totals(first: v128, second: v128): v128 {
  return f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
}

export function dot(x: usize, y: usize, length: usize): f64 {
  const bytes = length << 3;
  let even = f64x2.splat(0);
  let odd = even;
  let k: usize = 0;
  for (; k + 32 <= bytes; k += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(x + k), v128.load(y + k)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(x + k, 16), v128.load(y + k, 16)));
  }
  let sum = total(f64x2.add(even, odd));
  for (; k < bytes; k += 8) sum += load<f64>(x + k) * load<f64>(y + k);
  return sum;
}

/** x += times × y. */
export function addMultiple(x: usize, y: usize, length: usize, times: f64): void {
  const pair = f64x2.splat(times);
  const paired = (length & ~1) << 3;
  for (let k: usize = 0; k < paired; k += 16) {
    v128.store(x + k, f64x2.add(v128.load(x + k), f64x2.mul(pair, v128.load(y + k))));
  }
  if (length & 1) store<f64>(x + paired, load<f64>(x + paired) + times * load<f64>(y + paired));
}

/**
 * Replaces each row, of an even `length`, by (row − its mean) × `scales`, and adds the square of each entry to
 * `squares`.
 */
export function centre(
  x: usize,
  rows: usize,
  length: usize,
  means: usize,
  scales: usize,
  squares: usize,
): void {
  for (let i: usize = 0, at = x; i < rows; i++) {
    const mean = v128.load64_splat(means + (i << 3));
    for (let k: usize = 0, bytes = length << 3; k < bytes; k += 16, at += 16) {
      const value = f64x2.mul(f64x2.sub(v128.load(at), mean), v128.load(scales + k));
      v128.store(at, value);
      v128.store(squares + k, f64x2.add(v128.load(squares + k), f64x2.mul(value, value)));
    }
  }
}

export function sumOfSquares(x: usize, length: usize): f64 {
  return dot(x, x, length);
}

export function scale(x: usize, length: usize, factor: f64): void {
  const pair = f64x2.splat(factor);
  const end = x + ((length & ~1) << 3);
  for (let at = x; at < end; at += 16) v128.store(at, f64x2.mul(v128.load(at), pair));
  if (length & 1) store<f64>(end, load<f64>(end) * factor);
}

/** Replaces each correlation by √((1 − correlation) ÷ 2). An odd `length` needs room for one more entry. */
export function toDistances(x: usize, length: usize): void {
  const half = f64x2.splat(0.5);
  for (let at = x, end = x + (length << 3); at < end; at += 16) {
    const square = f64x2.sub(half, f64x2.mul(half, v128.load(at)));
    v128.store(at, f64x2.sqrt(f64x2.pmax(square, f64x2.splat(0))));
  }
}

/** out = Ax. Four rows at a time share each read of x. */
export function multiply(a: usize, rows: usize, columns: usize, x: usize, out: usize): void {
  const stride = columns << 3;
  const paired = stride & ~15;
  const blocked = rows & ~3;
  for (let i: usize = 0; i < blocked; i += 4) {
    let first = f64x2.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let at = a + i * stride, from = x; from < x + paired; at += 16, from += 16) {
      const pair = v128.load(from);
      first = f64x2.add(first, f64x2.mul(v128.load(at), pair));
      second = f64x2.add(second, f64x2.mul(v128.load(at + stride), pair));
      third = f64x2.add(third, f64x2.mul(v128.load(at + 2 * stride), pair));
      fourth = f64x2.add(fourth, f64x2.mul(v128.load(at + 3 * stride), pair));
    }
    const to = out + (i << 3);
    v128.store(to, totals(first, second));
    v128.store(to, totals(third, fourth), 16);
    if (paired == stride) continue;
    for (let r: usize = 0, at = a + i * stride + paired; r < 32; r += 8, at += stride) {
      store<f64>(to + r, load<f64>(to + r) + load<f64>(at) * load<f64>(x + paired));
    }
  }
  for (let i = blocked; i < rows; i++) store<f64>(out + (i << 3), dot(a + i * stride, x, columns));
}

/** out = Aᵀx, reading only the rows where x is not zero. Four rows at a time share each write of the result. */
export function multiplyTransposed(a: usize, rows: usize, columns: usize, x: usize, out: usize): void {
  const stride = columns << 3;
  memory.fill(out, 0, stride);
  for (let i: usize = 0; i < rows; ) {
    const at = x + (i << 3);
    if (i + 4 <= rows && i64x2.all_true(v128.and(isNotZero(at), isNotZero(at + 16)))) {
      addFourRows(out, a + i * stride, stride, at);
      i += 4;
    } else {
      if (load<f64>(at) != 0) addMultiple(out, a + i * stride, columns, load<f64>(at));
      i++;
    }
  }
}

function isNotZero(pair: usize): v128 {
  return f64x2.ne(v128.load(pair), f64x2.splat(0));
}

/** With an odd number of columns, the last pair reads one entry too many, which is not written. */
function addFourRows(out: usize, rows: usize, stride: usize, multiples: usize): void {
  const a = v128.load64_splat(multiples);
  const b = v128.load64_splat(multiples, 8);
  const c = v128.load64_splat(multiples, 16);
  const d = v128.load64_splat(multiples, 24);
  for (let k: usize = 0; k < stride; k += 16) {
    const at = rows + k;
    const upper = f64x2.add(f64x2.mul(a, v128.load(at)), f64x2.mul(b, v128.load(at + stride)));
    const lower = f64x2.add(
      f64x2.mul(c, v128.load(at + 2 * stride)),
      f64x2.mul(d, v128.load(at + 3 * stride)),
    );
    const sums = f64x2.add(v128.load(out + k), f64x2.add(upper, lower));
    if (k + 8 < stride) v128.store(out + k, sums);
    else v128.store64_lane(out + k, sums, 0);
  }
}

function sum(x: usize, length: usize): f64 {
  const end = x + (length << 3);
  let even = f64x2.splat(0);
  let odd = even;
  let at = x;
  for (; at + 64 <= end; at += 64) {
    even = f64x2.add(even, f64x2.add(v128.load(at), v128.load(at, 16)));
    odd = f64x2.add(odd, f64x2.add(v128.load(at, 32), v128.load(at, 48)));
  }
  let result = total(f64x2.add(even, odd));
  for (; at < end; at += 8) result += load<f64>(at);
  return result;
}

/**
 * Takes their mean from the values and scales them to length 1, unless they are all alike. It returns the weighted sum
 * of their squares before that scaling.
 */
export function standardise(x: usize, length: usize, weights: usize): f64 {
  const mean = sum(x, length) / <f64>length;
  const means = f64x2.splat(mean);
  const bytes = length << 3;
  let plainPairs = f64x2.splat(0);
  let weightedPairs = plainPairs;
  let k: usize = 0;
  for (; k + 32 <= bytes; k += 32) {
    let first = f64x2.sub(v128.load(x + k), means);
    let second = f64x2.sub(v128.load(x + k, 16), means);
    v128.store(x + k, first);
    v128.store(x + k, second, 16);
    first = f64x2.mul(first, first);
    second = f64x2.mul(second, second);
    plainPairs = f64x2.add(plainPairs, f64x2.add(first, second));
    weightedPairs = f64x2.add(
      weightedPairs,
      f64x2.add(f64x2.mul(first, v128.load(weights + k)), f64x2.mul(second, v128.load(weights + k, 16))),
    );
  }
  let plain = total(plainPairs);
  let weighted = total(weightedPairs);
  for (; k < bytes; k += 8) {
    const value = load<f64>(x + k) - mean;
    store<f64>(x + k, value);
    plain += value * value;
    weighted += value * value * load<f64>(weights + k);
  }
  scale(x, length, plain > 0 ? 1 / sqrt(plain) : 0);
  return weighted;
}
