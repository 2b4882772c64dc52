// The inner loops of a Gaussian hidden Markov model. Observations, densities and probabilities have a row for
// each feature or state and a column for each step. Rows are `width` entries apart, a multiple of 16.
import { factorise } from "../../../math/linalg/kernels/cholesky";
import { gram } from "../../../math/linalg/kernels/gram";
import { dot, total } from "../../../math/linalg/kernels/vectors";

export { gramScratch, packLower, trianglePanel } from "../../../math/linalg/kernels/linalg.kernel";

const PIVOT_TOLERANCE = 1e-13;
/** No state is less likely than e⁻⁶⁰⁰ times the likeliest, so that no sum of them is zero. */
const LEAST_LOG_RATIO = -600.0;

function at(array: usize, index: usize): f64 {
  return load<f64>(array + (index << 3));
}

function put(array: usize, index: usize, value: f64): void {
  store<f64>(array + (index << 3), value);
}

function subtractProduct(total: v128, factor: v128, value: v128): v128 {
  return f64x2.sub(total, f64x2.mul(factor, value));
}

/** Stores z = residual × reciprocal, and takes z² / 2 from the log density. */
function storeSolved(residual: v128, reciprocal: v128, z: usize, density: usize): void {
  const value = f64x2.mul(residual, reciprocal);
  v128.store(z, value);
  v128.store(density, subtractProduct(v128.load(density), f64x2.mul(f64x2.splat(0.5), value), value));
}

/**
 * out = log N(x; mean, Σ) at every step, solving Lz = x − mean for 16 steps at a time. `triangle` holds Σ packed,
 * and is overwritten. `scratch` takes 17 entries a feature, and then the panels of `factorise`.
 */
export function logDensities(
  x: usize,
  features: usize,
  width: usize,
  mean: usize,
  triangle: usize,
  scratch: usize,
  out: usize,
): void {
  const reciprocals = scratch + (features << 7);
  factorise(triangle, features, reciprocals, PIVOT_TOLERANCE, reciprocals + (features << 3));
  let constant = 0.0;
  for (let i: usize = 0; i < features; i++) {
    if (at(reciprocals, i) > 0) constant += Math.log(at(reciprocals, i) / Math.sqrt(2 * Math.PI));
  }
  for (let step: usize = 0; step < width; step++) put(out, step, constant);

  for (let block: usize = 0; block < width << 3; block += 128) {
    const density = out + block;
    let entry = triangle;
    for (let i: usize = 0; i < features; i++) {
      const row = x + ((i * width) << 3) + block;
      const centre = v128.load64_splat(mean + (i << 3));
      let a = f64x2.sub(v128.load(row), centre);
      let b = f64x2.sub(v128.load(row, 16), centre);
      let c = f64x2.sub(v128.load(row, 32), centre);
      let d = f64x2.sub(v128.load(row, 48), centre);
      let e = f64x2.sub(v128.load(row, 64), centre);
      let f = f64x2.sub(v128.load(row, 80), centre);
      let g = f64x2.sub(v128.load(row, 96), centre);
      let h = f64x2.sub(v128.load(row, 112), centre);
      const own = scratch + (i << 7);
      for (let z = scratch; z < own; z += 128) {
        const factor = v128.load64_splat(entry);
        entry += 8;
        a = subtractProduct(a, factor, v128.load(z));
        b = subtractProduct(b, factor, v128.load(z, 16));
        c = subtractProduct(c, factor, v128.load(z, 32));
        d = subtractProduct(d, factor, v128.load(z, 48));
        e = subtractProduct(e, factor, v128.load(z, 64));
        f = subtractProduct(f, factor, v128.load(z, 80));
        g = subtractProduct(g, factor, v128.load(z, 96));
        h = subtractProduct(h, factor, v128.load(z, 112));
      }
      entry += 8;
      const reciprocal = v128.load64_splat(reciprocals + (i << 3));
      storeSolved(a, reciprocal, own, density);
      storeSolved(b, reciprocal, own + 16, density + 16);
      storeSolved(c, reciprocal, own + 32, density + 32);
      storeSolved(d, reciprocal, own + 48, density + 48);
      storeSolved(e, reciprocal, own + 64, density + 64);
      storeSolved(f, reciprocal, own + 80, density + 80);
      storeSolved(g, reciprocal, own + 96, density + 96);
      storeSolved(h, reciprocal, own + 112, density + 112);
    }
  }
}

/**
 * The scaled forward pass (Rabiner, 1989). Writes P(state | observations so far) to `filtered`, replaces each
 * log density by p(x | state) / p(x | earlier observations), and returns the log-likelihood.
 */
export function forward(
  densities: usize,
  states: usize,
  steps: usize,
  width: usize,
  start: usize,
  transitions: usize,
  filtered: usize,
): f64 {
  let logLikelihood = 0.0;
  let likelihood = 1.0;
  for (let step: usize = 0; step < steps; step++) {
    let largest = at(densities, step);
    for (let k: usize = 1; k < states; k++) largest = max(largest, at(densities, k * width + step));
    let evidence = 0.0;
    for (let to: usize = 0; to < states; to++) {
      let predicted = step == 0 ? at(start, to) : 0;
      for (let from: usize = 0; step > 0 && from < states; from++) {
        predicted += at(filtered, from * width + step - 1) * at(transitions, from * states + to);
      }
      const cell = to * width + step;
      const density = Math.exp(max(at(densities, cell) - largest, LEAST_LOG_RATIO));
      put(densities, cell, density);
      put(filtered, cell, predicted * density);
      evidence += predicted * density;
    }
    const scale = 1 / evidence;
    for (let cell = step; cell < states * width; cell += width) {
      put(densities, cell, at(densities, cell) * scale);
      put(filtered, cell, at(filtered, cell) * scale);
    }
    logLikelihood += largest;
    likelihood *= evidence;
    if (likelihood < 1e-30) {
      logLikelihood += Math.log(likelihood);
      likelihood = 1;
    }
  }
  return logLikelihood + Math.log(likelihood);
}

/**
 * The backward pass, on what `forward` left. Turns the filtered probabilities into P(state | all observations),
 * and writes the expected number of each transition to `counts`.
 */
export function backward(
  densities: usize,
  states: usize,
  steps: usize,
  width: usize,
  transitions: usize,
  probabilities: usize,
  counts: usize,
): void {
  memory.fill(counts, 0, (states * states) << 3);
  for (let step = steps - 1; step > 0; step--) {
    for (let from: usize = 0; from < states; from++) {
      const cell = from * width + step - 1;
      const filtered = at(probabilities, cell);
      let future = 0.0;
      for (let to: usize = 0, link = from * states; to < states; to++, link++) {
        const onward = at(transitions, link) * at(densities, to * width + step);
        put(counts, link, at(counts, link) + filtered * onward);
        future += onward;
      }
      put(probabilities, cell, filtered * future);
      put(densities, cell, at(densities, cell) * future);
    }
  }
}

/**
 * The mean and covariance of the observations under `weights`, which sum to 1 and are replaced by their
 * roots. `scratch` is the size of the observations, and then the panels of `gram`.
 */
export function weightedMoments(
  x: usize,
  features: usize,
  width: usize,
  weights: usize,
  scratch: usize,
  mean: usize,
  covariance: usize,
): void {
  const bytes = width << 3;
  for (let i: usize = 0; i < features; i++) put(mean, i, dot(x + i * bytes, weights, width));
  for (let k: usize = 0; k < bytes; k += 16) v128.store(weights + k, f64x2.sqrt(v128.load(weights + k)));
  for (let i: usize = 0; i < features; i++) {
    const centre = v128.load64_splat(mean + (i << 3));
    for (let k: usize = 0, cell = i * bytes; k < bytes; k += 16, cell += 16) {
      v128.store(scratch + cell, f64x2.sub(v128.load(x + cell), centre));
    }
  }
  gram(scratch, features, width, bytes, 8, weights, scratch + features * bytes, covariance);
}

/** For each state in turn, Σ w x and Σ w x², where w is its row of `probabilities`. */
export function weightedSums(probabilities: usize, states: usize, width: usize, x: usize, out: usize): void {
  for (let state: usize = 0; state < states; state++) {
    const weights = probabilities + ((state * width) << 3);
    let sums = f64x2.splat(0);
    let squares = sums;
    for (let k: usize = 0; k < width << 3; k += 32) {
      const first = v128.load(x + k);
      const second = v128.load(x + k, 16);
      const a = f64x2.mul(v128.load(weights + k), first);
      const b = f64x2.mul(v128.load(weights + k, 16), second);
      sums = f64x2.add(sums, f64x2.add(a, b));
      squares = f64x2.add(squares, f64x2.add(f64x2.mul(a, first), f64x2.mul(b, second)));
    }
    put(out, 2 * state, total(sums));
    put(out, 2 * state + 1, total(squares));
  }
}
