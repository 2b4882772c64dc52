export function sum(values: ArrayLike<number>): number {
  // A loop that has also seen plain arrays is several times slower on typed ones.
  if (Array.isArray(values)) return values.reduce((total, value) => total + value, 0);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** Sample covariance, with n − 1 in the denominator. */
export function sampleCovariance(x: ArrayLike<number>, y: ArrayLike<number>): number {
  const xMean = mean(x);
  const yMean = x === y ? xMean : mean(y);
  let total = 0;
  for (let i = 0; i < x.length; i++) total += (x[i] - xMean) * (y[i] - yMean);
  return x.length < 2 ? Number.NaN : total / (x.length - 1);
}

/** Sample standard deviation; NaN for fewer than two values. */
export function deviation(values: ArrayLike<number>): number {
  return Math.sqrt(sampleCovariance(values, values));
}

/** The quantile of values sorted in ascending order, interpolated linearly. */
export function quantile(sorted: ArrayLike<number>, probability: number): number {
  const position = probability * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}

/** How many of the ascending values are at most `value`. */
export function countUpTo(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The same for items that ascend by `key`. */
export function countItemsUpTo<Item>(
  sorted: readonly Item[],
  key: (item: Item) => number,
  value: number,
): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (key(sorted[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
