// Both the kernels and TypeScript use this file.

/** An average starts as the mean of its first `bars` values. After that it moves `rate` of the way to each value. */
export function smooth(average: number, value: number, seen: number, bars: number, rate: number): number {
  const share = seen < bars ? 1 / (seen + 1) : rate;
  // Each bar waits for one product and one sum of the last. The test keeps a flat price exactly on its average.
  return value === average ? average : (1 - share) * average + share * value;
}

export function gainShare(gain: number, movement: number): number {
  return movement === 0 ? 0.5 : gain / movement;
}

/** An infinite result, as of a division by zero, is unknown. */
export function finite(value: number): number {
  return value - value === 0 ? value : NaN;
}
