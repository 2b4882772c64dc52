import { Random } from "../../math/random.js";
import { quantile } from "../../math/statistics.js";
import { excessReturns, type Performance, simpleReturns } from "../metrics.js";
import { resampledSharpes } from "./bootstrap.js";

/** A strategy's annual Sharpe ratio less a baseline's, with its 95% interval. */
export interface SharpeDifference {
  readonly strategy: string;
  readonly baseline: string;
  readonly difference: number;
  readonly lower: number;
  readonly upper: number;
  /** `unclear` where the interval holds zero. */
  readonly verdict: "better" | "worse" | "unclear";
  /** The verdict as a sentence, without the figures. */
  readonly words: string;
}

interface Compared {
  readonly name: string;
  readonly isBaseline: boolean;
  readonly unitValue: Float64Array;
  readonly metrics: Pick<Performance, "sharpe">;
}

const RESAMPLES = 1000;
/** With fewer daily returns than this, no test of significance can be trusted. */
export const FEWEST_RETURNS = 60;
/** A difference below this is rounding, as between two ways to hold the same portfolio. */
const NOISE = 1e-9;
/** A difference below this is printed as 0.00, and is put in words as neither ahead nor behind. */
export const LEVEL = 0.005;

/** For each strategy and each baseline that both have a Sharpe ratio over the whole span. */
export function sharpeDifferences(
  portfolios: readonly Compared[],
  { riskFreeRates, barsPerYear, seed }: { riskFreeRates: Float64Array; barsPerYear: number; seed: number },
  { firstIndex, lastIndex }: { firstIndex: number; lastIndex: number },
): SharpeDifference[] {
  const days = lastIndex - firstIndex;
  const whole = portfolios.filter(
    ({ unitValue, metrics }) => unitValue.length > days && metrics.sharpe !== null,
  );
  const pairs = whole.flatMap((strategy, i) =>
    whole.flatMap((baseline, j) => (!strategy.isBaseline && baseline.isBaseline ? [[i, j]] : [])),
  );
  if (days < FEWEST_RETURNS || pairs.length === 0) return [];
  const rates = riskFreeRates.subarray(firstIndex);
  const excess = whole.map(({ unitValue }) => excessReturns(simpleReturns(unitValue), rates, barsPerYear));
  const blockBars = Math.cbrt(days);
  const sharpes = resampledSharpes(excess, blockBars, RESAMPLES, new Random("significance", seed));
  return pairs.map(([i, j]) => {
    const difference = Number(whole[i].metrics.sharpe) - Number(whole[j].metrics.sharpe);
    const errors = sharpes[i].map((sharpe, k) =>
      Math.abs((sharpe - sharpes[j][k]) * Math.sqrt(barsPerYear) - difference),
    );
    const margin = quantile(errors.sort(), 0.95) * widening(days, blockBars);
    const [lower, upper] = [difference - margin, difference + margin];
    const verdict = lower > NOISE ? "better" : upper < -NOISE ? "worse" : "unclear";
    const [strategy, baseline] = [whole[i].name, whole[j].name];
    return {
      strategy,
      baseline,
      difference,
      lower,
      upper,
      verdict,
      words: WORDS[verdict](baseline, difference),
    };
  });
}

/**
 * A stationary bootstrap of n days in blocks of b understates the variance by about 2b/n, and estimates it
 * with about n/b degrees of freedom, for which Student's 97.5% point is 1 + 1.21b/n times the normal one.
 */
function widening(days: number, blockBars: number): number {
  const share = blockBars / days;
  return (1 + 1.21 * share) / Math.sqrt(1 - 2 * share);
}

const WORDS: Record<SharpeDifference["verdict"], (baseline: string, difference: number) => string> = {
  better: (baseline) => `Better than ${baseline}, by more than luck would explain.`,
  worse: (baseline) => `Worse than ${baseline}, by more than luck would explain.`,
  unclear: (baseline, difference) =>
    Math.abs(difference) <= LEVEL
      ? `Level with ${baseline}.`
      : `${difference > 0 ? "Ahead of" : "Behind"} ${baseline}, but that could be luck.`,
};
