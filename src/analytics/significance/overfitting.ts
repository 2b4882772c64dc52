import { deviation } from "../../math/statistics.js";
import { finiteOrNull } from "../metrics.js";
import { overfittingProbability, rankingProbability } from "./cross-validation.js";
import { luckiestSharpe, probabilisticSharpe } from "./deflated-sharpe.js";
import type { Moments } from "./moments.js";
import { FEWEST_RETURNS } from "./sharpe-difference.js";

/** Whether the best run of a search is more than the luckiest. A figure is `null` with too few runs or days. */
export interface Overfitting {
  /** The probability that the best run's true Sharpe ratio is above `luckySharpe`. */
  readonly deflatedSharpe: number | null;
  /** The annual Sharpe ratio to expect of the best of this many runs without skill. */
  readonly luckySharpe: number | null;
  /** Of backtest overfitting: how often the best run on half of the days is below the median on the rest. */
  readonly probability: number | null;
  readonly overfit: boolean;
  readonly words: string;
}

export interface Trial {
  /** Annual. */
  readonly sharpe: number | null;
  readonly moments: Moments;
}

/** A ranking by another metric than the Sharpe ratio. */
interface Ranking {
  readonly metric: string;
  /** For each trial, its merit in each part of the days. Empty where the metric is known only for the whole. */
  readonly merits: readonly (readonly number[])[];
}

const LEAST_DEFLATED_SHARPE = 0.95;
/** Without skill the probability scatters widely around a half, so only a far lower one is evidence. */
const MOST_PROBABILITY = 0.1;

/**
 * Judges the first of the trials, each of which has `days` returns. It must pass both tests: in a rising market
 * every long-only trial has a real Sharpe ratio, and only cross-validation shows that their order is luck.
 * Where another `ranking` chose it, that ranking is cross-validated, and decides alone.
 */
export function measureOverfitting(
  trials: readonly Trial[],
  days: number,
  barsPerYear: number,
  ranking?: Ranking,
): Overfitting {
  const [best] = trials;
  if (days < FEWEST_RETURNS || best.sharpe === null) {
    const words = `Telling skill from luck needs a best run with a Sharpe ratio over ${FEWEST_RETURNS} trading days or more.`;
    return { deflatedSharpe: null, luckySharpe: null, probability: null, overfit: trials.length > 1, words };
  }
  const root = Math.sqrt(barsPerYear);
  const luckySharpe = luckiestSharpe(trials.length, deviation(trials.map(({ sharpe }) => sharpe ?? 0)));
  const deflatedSharpe = finiteOrNull(
    probabilisticSharpe(best.sharpe / root, luckySharpe / root, days, best.moments),
  );
  if (trials.length === 1) {
    const words = "With one run, nothing was chosen.";
    return { deflatedSharpe, luckySharpe, probability: null, overfit: false, words };
  }
  if (ranking) return { deflatedSharpe, luckySharpe, ...judgeRanking(ranking) };
  const probability = overfittingProbability(trials.map(({ moments }) => moments));
  const doubts = [
    ...((deflatedSharpe ?? 0) < LEAST_DEFLATED_SHARPE
      ? [`its Sharpe ratio is not clearly above that of the luckiest of ${trials.length} runs without skill`]
      : []),
    ...(probability > MOST_PROBABILITY
      ? ["the best run on half of the days is often below the median on the rest"]
      : []),
  ];
  const words =
    doubts.length > 0
      ? `The best run is likely overfit: ${doubts.join(", and ")}.`
      : "The best run's Sharpe ratio is more than luck would give, and its lead holds on other days.";
  return { deflatedSharpe, luckySharpe, probability, overfit: doubts.length > 0, words };
}

function judgeRanking({ metric, merits }: Ranking): Pick<Overfitting, "probability" | "overfit" | "words"> {
  if (merits.some((parts) => parts.length === 0)) {
    const words = `The ranking is untested, since ${metric} is not known for parts of these runs.`;
    return { probability: null, overfit: true, words };
  }
  const probability = rankingProbability(merits);
  const overfit = probability > MOST_PROBABILITY;
  const words = overfit
    ? `The ranking is likely overfit: the best run by ${metric} on half of the days is often below the median on the rest.`
    : `The ranking holds on other days: the best run by ${metric} on half of the days is seldom below the median on the rest.`;
  return { probability, overfit, words };
}
