import type { Random } from "../../math/random.js";

/**
 * The daily Sharpe ratio of each series in each of `resamples` stationary bootstrap samples (Politis and Romano,
 * 1994). A sample is made of blocks that start anywhere, wrap around, and have geometric lengths with the mean
 * `blockBars`. All series, which are equally long, share each sample's days. A block costs two running totals
 * a series, whatever its length.
 */
export function resampledSharpes(
  series: readonly Float64Array[],
  blockBars: number,
  resamples: number,
  random: Random,
): Float64Array[] {
  const days = series[0].length;
  const width = 2 * series.length;
  const totals = runningTotals(series);
  const sharpes = series.map(() => new Float64Array(resamples));
  const sums = new Float64Array(width);
  for (let sample = 0; sample < resamples; sample++) {
    sumSample(totals, days, blockBars, random, sums);
    for (let i = 0; i < series.length; i++) {
      const mean = sums[2 * i] / days;
      const variance = (sums[2 * i + 1] - days * mean * mean) / (days - 1);
      sharpes[i][sample] = variance > 0 ? mean / Math.sqrt(variance) : 0;
    }
  }
  return sharpes;
}

function sumSample(
  totals: Float64Array,
  days: number,
  blockBars: number,
  random: Random,
  sums: Float64Array,
): void {
  const width = sums.length;
  const scale = 1 / Math.log(1 - 1 / blockBars);
  sums.fill(0);
  for (let left = days; left > 0; ) {
    const length = Math.min(left, 1 + Math.floor(scale * Math.log(random.uniform())));
    const start = random.integer(days) * width;
    const end = start + length * width;
    for (let i = 0; i < width; i++) sums[i] += totals[end + i] - totals[start + i];
    left -= length;
  }
}

/** Row d holds, for each series laid twice end to end, the sum and the sum of squares of its first d values. */
function runningTotals(series: readonly Float64Array[]): Float64Array {
  const days = series[0].length;
  const width = 2 * series.length;
  const totals = new Float64Array((2 * days + 1) * width);
  series.forEach((values, i) => {
    for (let day = 0, at = 2 * i; day < 2 * days; day++, at += width) {
      const value = values[day % days];
      totals[at + width] = totals[at] + value;
      totals[at + width + 1] = totals[at + 1] + value * value;
    }
  });
  return totals;
}
