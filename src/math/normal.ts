import { findByBisection } from "./bisection.js";
import { clamp } from "./statistics.js";

export function normalDensity(x: number): number {
  return Math.exp(-0.5 * x * x) / Math.sqrt(2 * Math.PI);
}

/** Φ(x) = ½ + φ(x)(x + x³/3 + x⁵/(3·5) + …), to an absolute error of about 1e-15. */
export function normalCdf(x: number): number {
  if (Math.abs(x) > 8.5) return x > 0 ? 1 : 0;
  let total = x;
  for (let term = x, odd = 3; Math.abs(term) > 1e-17 * Math.abs(total); odd += 2) {
    term *= (x * x) / odd;
    total += term;
  }
  return clamp(0.5 + total * normalDensity(x), 0, 1);
}

/** Φ⁻¹(probability). */
export function normalQuantile(probability: number): number {
  return findByBisection((x) => normalCdf(x) < probability, -8.5, 8.5, 1e-13);
}
