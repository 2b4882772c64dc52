import { countUpTo, sum } from "../../math/statistics.js";
import { BLOCKS, type Moments } from "./moments.js";

/** For each run, the sum of its returns and of their squares over some blocks. */
interface Totals {
  readonly sums: Float64Array;
  readonly squares: Float64Array;
}

/**
 * The probability of backtest overfitting, by combinatorially symmetric cross-validation (Bailey, Borwein,
 * López de Prado and Zhu, 2017): over every way to pick half of the blocks, how often the run with the best
 * Sharpe ratio on that half is below the median on the other. Exactly at the median counts as half.
 */
export function overfittingProbability(runs: readonly Moments[]): number {
  const addUp = (part: (values: readonly number[]) => number): Totals => ({
    sums: Float64Array.from(runs, ({ sums }) => part(sums)),
    squares: Float64Array.from(runs, ({ squares }) => part(squares)),
  });
  const blocks = Array.from({ length: BLOCKS }, (_, block) => addUp((values) => values[block]));
  const whole = addUp(sum);
  // Each split is scored in both directions, so only the halves that hold the first block are visited.
  const picked = Array.from({ length: BLOCKS / 2 }, () => addUp((values) => values[0]));
  const first = new Float64Array(runs.length);
  const second = new Float64Array(runs.length);
  let splits = 0;
  let failures = 0;

  const pickFrom = (start: number, depth: number): void => {
    if (depth === picked.length) {
      scoreHalves(picked[depth - 1], whole, first, second);
      failures += countBelowMedian(first, second) + countBelowMedian(second, first);
      splits += 2;
      return;
    }
    for (let block = start; block <= BLOCKS / 2 + depth; block++) {
      add(picked[depth - 1].sums, blocks[block].sums, picked[depth].sums);
      add(picked[depth - 1].squares, blocks[block].squares, picked[depth].squares);
      pickFrom(block + 1, depth + 1);
    }
  };
  pickFrom(1, 1);
  return failures / splits;
}

/** Fewer than `BLOCKS`, since a drawdown or a turnover says little over a short span. */
export const PARTS = 8;

/**
 * The same probability for any metric, from each run's merit in each of `PARTS` parts of the days. Most metrics do not
 * add up over parts, so a run's score on a half is the sum of its ranks in that half's parts.
 */
export function rankingProbability(merits: readonly (readonly number[])[]): number {
  const ranks = Array.from({ length: PARTS }, (_, part) => {
    const values = Float64Array.from(merits, (run) => run[part] ?? -Infinity);
    const [rising, falling] = [values.toSorted(), values.map((value) => -value).sort()];
    return values.map((value) => countUpTo(rising, value) - countUpTo(falling, -value));
  });
  const halves = [...Array(2 ** PARTS).keys()]
    .map((mask) => ranks.filter((_, part) => (mask >> part) & 1))
    .filter((half) => half.length === PARTS / 2)
    .map((half) => half.reduce((totals, part) => totals.map((total, run) => total + part[run])));
  // In this order, each half's complement stands as far from the end as it does from the start.
  return sum(halves.map((half, i) => countBelowMedian(half, halves[halves.length - 1 - i]))) / halves.length;
}

function add(a: Float64Array, b: Float64Array, result: Float64Array): void {
  for (let i = 0; i < result.length; i++) result[i] = a[i] + b[i];
}

function scoreHalves(
  { sums, squares }: Totals,
  whole: Totals,
  first: Float64Array,
  second: Float64Array,
): void {
  for (let i = 0; i < first.length; i++) {
    first[i] = score(sums[i], squares[i]);
    second[i] = score(whole.sums[i] - sums[i], whole.squares[i] - squares[i]);
  }
}

/** Over the same days, this orders runs as their Sharpe ratios do, without a square root. */
function score(total: number, squares: number): number {
  return squares > 0 ? (total * Math.abs(total)) / squares : 0;
}

/** 1 if the best run in the sample is below the median out of it, ½ if it is at the median, and otherwise 0. */
function countBelowMedian(inSample: Float64Array, outOfSample: Float64Array): number {
  let best = 0;
  for (let i = 1; i < inSample.length; i++) if (inSample[i] > inSample[best]) best = i;
  const own = outOfSample[best];
  let lead = 0;
  for (let i = 0; i < outOfSample.length; i++) lead += +(outOfSample[i] < own) - +(outOfSample[i] > own);
  return (1 - Math.sign(lead)) / 2;
}
