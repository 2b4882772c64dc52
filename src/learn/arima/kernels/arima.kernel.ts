// The loops of an ARIMA fit and forecast. All numbers are f64, and a "quad" is one for each of four series.

const QUAD: usize = 32;

/** For two of the series, completes the state's `second` entry and returns it, and moves on the later ones. */
function moveRest(
  state: usize,
  size: usize,
  ar: usize,
  gains: usize,
  value: v128,
  error: v128,
  second: v128,
): v128 {
  second = f64x2.add(
    f64x2.add(second, v128.load(state, 2 * QUAD)),
    f64x2.mul(v128.load64_splat(gains, 8), error),
  );
  for (let i: usize = 2; i < size; i++) {
    const entry = state + i * QUAD;
    const known = f64x2.add(f64x2.mul(v128.load64_splat(ar + 8 * i), value), v128.load(entry, QUAD));
    v128.store(entry, f64x2.add(known, f64x2.mul(v128.load64_splat(gains + 8 * i), error)));
  }
  return second;
}

/**
 * The Kalman filter of `ArmaFilter`, on four series at once.
 *
 * Filters `steps` quads of `values`, less `mean`, and writes each step's quad of Σ v² ÷ F so far to `sums`. `gains`
 * has `size` numbers, at least 2, for each of the `variances` F, and the last of both holds from then on.
 * `state` receives `size` + 1 quads. Its first two stay in registers until the end, since each step waits for them.
 */
export function filterQuad(
  values: usize,
  steps: usize,
  mean: f64,
  size: usize,
  ar: usize,
  gains: usize,
  variances: usize,
  varianceCount: usize,
  state: usize,
  sums: usize,
): void {
  const zero = f64x2.splat(0);
  for (let at = state; at < state + (size + 1) * QUAD; at += 16) v128.store(at, zero);
  const lastVariance = variances + 8 * (varianceCount - 1);
  const centre = f64x2.splat(mean);
  const firstAr = v128.load64_splat(ar);
  const secondAr = v128.load64_splat(ar, 8);
  let firstLow = zero;
  let firstHigh = zero;
  let secondLow = zero;
  let secondHigh = zero;
  let sumLow = zero;
  let sumHigh = zero;
  for (const end = values + steps * QUAD; values < end; values += QUAD, sums += QUAD) {
    const low = f64x2.sub(v128.load(values), centre);
    const high = f64x2.sub(v128.load(values, 16), centre);
    const errorLow = f64x2.sub(low, firstLow);
    const errorHigh = f64x2.sub(high, firstHigh);
    const variance = v128.load64_splat(variances);
    sumLow = f64x2.add(sumLow, f64x2.div(f64x2.mul(errorLow, errorLow), variance));
    sumHigh = f64x2.add(sumHigh, f64x2.div(f64x2.mul(errorHigh, errorHigh), variance));
    v128.store(sums, sumLow);
    v128.store(sums, sumHigh, 16);

    const gain = v128.load64_splat(gains);
    firstLow = f64x2.add(f64x2.add(f64x2.mul(firstAr, low), secondLow), f64x2.mul(gain, errorLow));
    firstHigh = f64x2.add(f64x2.add(f64x2.mul(firstAr, high), secondHigh), f64x2.mul(gain, errorHigh));
    secondLow = f64x2.mul(secondAr, low);
    secondHigh = f64x2.mul(secondAr, high);
    // The last entry's gain is always 0, so a state of two is now complete.
    if (size > 2) {
      secondLow = inline.always(moveRest(state, size, ar, gains, low, errorLow, secondLow));
      secondHigh = inline.always(moveRest(state + 16, size, ar, gains, high, errorHigh, secondHigh));
    }
    if (variances < lastVariance) {
      variances += 8;
      gains += 8 * size;
    }
  }
  v128.store(state, firstLow);
  v128.store(state, firstHigh, 16);
  v128.store(state, secondLow, QUAD);
  v128.store(state, secondHigh, QUAD + 16);
}

/**
 * out[i] = constant + Σ_k weights[k] × values[i + k], for i below `count`. It works on eight at a time, so both
 * `values` and `out` need room for seven more.
 */
export function slideWeights(
  values: usize,
  weights: usize,
  weightCount: usize,
  constant: f64,
  out: usize,
  count: usize,
): void {
  for (let at: usize = 0; at < 8 * count; at += 64) {
    let a = f64x2.splat(constant);
    let b = a;
    let c = a;
    let d = a;
    for (let lag: usize = 0; lag < 8 * weightCount; lag += 8) {
      const weight = v128.load64_splat(weights + lag);
      const from = values + at + lag;
      a = f64x2.add(a, f64x2.mul(weight, v128.load(from)));
      b = f64x2.add(b, f64x2.mul(weight, v128.load(from, 16)));
      c = f64x2.add(c, f64x2.mul(weight, v128.load(from, 32)));
      d = f64x2.add(d, f64x2.mul(weight, v128.load(from, 48)));
    }
    v128.store(out + at, a);
    v128.store(out + at, b, 16);
    v128.store(out + at, c, 32);
    v128.store(out + at, d, 48);
  }
}
