import { deviation, mean, sum } from "../../math/statistics.js";
import type { Tally } from "./tally.js";

/** The annual return of a sentiment of 1. */
const RETURN_SCALE = 0.15;
const STEEPNESS = 15;
const LEAST_DIFFERENCE = 0.005;

/** One symbol's scores by calendar month. */
export type Months = ReadonlyMap<number, Tally>;

interface AbsoluteBelief {
  readonly symbol: string;
  /** Annual. */
  readonly expectedReturn: number;
  readonly probability: number;
  readonly confidence: number;
}

interface RelativeBelief {
  readonly symbol: string;
  readonly versus: string;
  /** Annual, like `stdev`. */
  readonly expectedReturn: number;
  readonly stdev: number;
  readonly probability: number;
}

function sentimentToProbability(sentiment: number): number {
  return 1 / (1 + Math.exp(-STEEPNESS * sentiment));
}

/**
 * The recipe of the five-stock study (Lee, Morgan, Tan, Nakano and Sukhbold), on monthly mean sentiment m.
 *
 * Absolute, weighting months by their posts: return = 0.15 × mean m, P = mean sigmoid(15 m), and
 * confidence = 2 |P − 0.5|. Relative, on the differences d of the months that a pair shares:
 * return = 0.15 × mean d, stdev = 0.15 × their sample deviation, and P = mean sigmoid(15 d). A pair is kept
 * where |mean d| > 0.005 and the deviation, which takes two months, is above 0.
 */
export function studyBeliefs(monthsBySymbol: ReadonlyMap<string, Months>): {
  absolute: AbsoluteBelief[];
  relative: RelativeBelief[];
} {
  const entries = [...monthsBySymbol].filter(([, months]) => months.size > 0);
  const absolute = entries.map(([symbol, months]) => {
    const tallies = [...months.values()];
    const weighted = (value: (sentiment: number) => number): number =>
      sum(tallies.map((month) => month.count * value(month.mean))) / sum(tallies.map(({ count }) => count));
    const probability = weighted(sentimentToProbability);
    const expectedReturn = weighted((sentiment) => RETURN_SCALE * sentiment);
    return { symbol, expectedReturn, probability, confidence: 2 * Math.abs(probability - 0.5) };
  });
  const relative = entries.flatMap(([symbol, months], place) =>
    entries.slice(place + 1).flatMap(([versus, others]) => {
      const differences = [...months].flatMap(([month, tally]) => {
        const other = others.get(month);
        return other ? [tally.mean - other.mean] : [];
      });
      const stdev = RETURN_SCALE * deviation(differences);
      if (!(Math.abs(mean(differences)) > LEAST_DIFFERENCE && stdev > Number.EPSILON)) return [];
      const probability = mean(differences.map(sentimentToProbability));
      return [{ symbol, versus, expectedReturn: RETURN_SCALE * mean(differences), stdev, probability }];
    }),
  );
  return { absolute, relative };
}

/** The calendar month, in UTC, of a time in milliseconds. */
export function calendarMonth(time: number): number {
  const date = new Date(time);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}
