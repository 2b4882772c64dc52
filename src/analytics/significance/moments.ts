import { mean } from "../../math/statistics.js";

/** All that the tests of overfitting need of a run's daily excess returns, so that a search keeps no curves. */
export interface Moments {
  readonly skewness: number;
  /** 3 for normal returns. */
  readonly kurtosis: number;
  /** The sum, and the sum of squares, within each of `BLOCKS` consecutive and near-equal parts of the span. */
  readonly sums: readonly number[];
  readonly squares: readonly number[];
}

export const BLOCKS = 16;

/** `excess` is shorter than `days` where the equity ran out, and counts as zero from then on. */
export function computeMoments(excess: Float64Array, days: number): Moments {
  const sums = new Array<number>(BLOCKS).fill(0);
  const squares = new Array<number>(BLOCKS).fill(0);
  const centre = mean(excess);
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let day = 0; day < excess.length; day++) {
    const block = Math.floor((day * BLOCKS) / days);
    sums[block] += excess[day];
    squares[block] += excess[day] * excess[day];
    const gap = excess[day] - centre;
    second += gap * gap;
    third += gap * gap * gap;
    fourth += gap * gap * gap * gap;
  }
  if (!(second * second > 0)) return { skewness: 0, kurtosis: 3, sums, squares };
  const skewness = (Math.sqrt(excess.length) * third) / second ** 1.5;
  return { skewness, kurtosis: (excess.length * fourth) / (second * second), sums, squares };
}
