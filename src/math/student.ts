import { findByBisection } from "./bisection.js";

/** P(|T| > t) for Student's t with a whole number of degrees of freedom (Abramowitz and Stegun, 26.7.3 and 26.7.4). */
export function studentTails(t: number, degrees: number): number {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(degrees));
  const cosine = Math.cos(angle);
  const isOdd = degrees % 2 === 1;
  let series = 0;
  for (let power = degrees % 2, term = isOdd ? cosine : 1; power < degrees - 1; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const inside = Math.sin(angle) * series;
  return Math.max(0, 1 - (isOdd ? (2 / Math.PI) * (angle + inside) : inside));
}

/** The t for which Student's distribution puts `probability` between −t and t. */
export function studentBound(probability: number, degrees: number): number {
  const isBelow = (angle: number): boolean => 1 - studentTails(Math.tan(angle), degrees) < probability;
  return Math.tan(findByBisection(isBelow, 0, Math.PI / 2, 1e-12));
}
