interface RootSearch {
  /** f(0), which is below zero. */
  readonly atZero: number;
  readonly start: number;
  /** The search ends here if f is still below zero. */
  readonly largest: number;
  /** How near to zero f must come. */
  readonly tolerance: number;
}

const MOST_STEPS = 100;
const STRIDE = 16;

/**
 * The positive x at which f turns from negative to positive, by the secant method with bisection as its safeguard.
 * The last call of f is at the x that is returned.
 */
export function findRoot(
  f: (x: number) => number,
  { atZero, start, largest, tolerance }: RootSearch,
): number {
  let [low, high] = [0, Infinity];
  let [before, valueBefore] = [0, atZero];
  let x = Math.min(start, largest);
  for (let step = 1; ; step++) {
    const value = f(x);
    if (value < 0) low = x;
    else high = x;
    if (Math.abs(value) <= tolerance || low === largest || low >= high * (1 - 1e-15) || step === MOST_STEPS)
      return x;
    const secant = x - (value * (x - before)) / (value - valueBefore);
    const isSlow = step % 3 === 0 && Math.abs(value) > Math.abs(valueBefore) / 2;
    [before, valueBefore] = [x, value];
    if (secant > low && secant < Math.min(high, STRIDE * x) && !isSlow) x = secant;
    else if (high === Infinity) x *= STRIDE;
    else x = low === 0 ? high / STRIDE : Math.sqrt(low * high);
    x = Math.min(x, largest);
  }
}
