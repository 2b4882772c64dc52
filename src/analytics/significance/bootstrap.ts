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
  const lengths = new BlockLengths(blockBars);
  const sums = new Float64Array(width);
  for (let sample = 0; sample < resamples; sample++) {
    sumSample(totals, days, lengths, random, sums);
    for (let i = 0; i < series.length; i++) {
      const mean = sums[2 * i] / days;
      const variance = (sums[2 * i + 1] - days * mean * mean) / (days - 1);
      sharpes[i][sample] = variance > 0 ? mean / Math.sqrt(variance) : 0;
    }
  }
  return sharpes;
}

const CELLS = 2048;

/** Turns uniform draws into geometric lengths. A logarithm costs more than the rest of a block, so most are looked up. */
class BlockLengths {
  readonly #scale: number;
  /** The length at each boundary between `CELLS` equal parts of the unit interval. It is infinite at 0. */
  readonly #table: Float64Array;

  constructor(meanBars: number) {
    this.#scale = 1 / Math.log(1 - 1 / meanBars);
    this.#table = new Float64Array(CELLS + 1).map((_, cell) => this.#compute(cell / CELLS));
  }

  at(uniform: number): number {
    const cell = (uniform * CELLS) | 0;
    return this.#table[cell] === this.#table[cell + 1] ? this.#table[cell] : this.#compute(uniform);
  }

  #compute(uniform: number): number {
    return 1 + Math.floor(this.#scale * Math.log(uniform));
  }
}

function sumSample(
  totals: Float64Array,
  days: number,
  lengths: BlockLengths,
  random: Random,
  sums: Float64Array,
): void {
  const width = sums.length;
  sums.fill(0);
  for (let left = days; left > 0; ) {
    const length = Math.min(left, lengths.at(random.uniform()));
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
