/** The return of each period, from the close before it. A period is a date's first `length` characters. */
export function periodReturns(
  dates: readonly string[],
  levels: Float64Array,
  length: number,
): Map<string, number> {
  const returns = new Map<string, number>();
  for (let start = 0, i = 1; i < levels.length; i++) {
    const period = dates[i].slice(0, length);
    if (i + 1 < levels.length && dates[i + 1].startsWith(period)) continue;
    returns.set(period, levels[i] / levels[start] - 1);
    start = i;
  }
  return returns;
}

/** A variance below this is the rounding that running sums leave behind. */
const NOISE = 1e-14;

/**
 * The mean and sample deviation of the last `windowBars` returns, for each level that they came from: one
 * more than there are returns, and NaN until the window is full.
 */
export function rollingMoments(
  returns: Float64Array,
  windowBars: number,
): { means: Float64Array; deviations: Float64Array } {
  const means = new Float64Array(returns.length + 1).fill(Number.NaN);
  const deviations = means.slice();
  for (let total = 0, squares = 0, i = 0; i < returns.length; i++) {
    const leaving = i < windowBars ? 0 : returns[i - windowBars];
    total += returns[i] - leaving;
    squares += returns[i] * returns[i] - leaving * leaving;
    if (i + 1 < windowBars) continue;
    const variance = (squares - (total * total) / windowBars) / (windowBars - 1);
    means[i + 1] = total / windowBars;
    deviations[i + 1] = variance > NOISE ? Math.sqrt(variance) : 0;
  }
  return { means, deviations };
}
