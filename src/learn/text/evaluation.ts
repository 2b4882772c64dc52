import { mean, sum } from "../../math/statistics.js";
import { SENTIMENTS, type Sentiment } from "./labels.js";

export interface Evaluation {
  readonly count: number;
  readonly accuracy: number;
  /** The mean F1 of the classes that have one. */
  readonly macroF1: number;
  /** 2 × hits ÷ (labelled + predicted); `null` for a class that is neither labelled nor predicted. */
  readonly f1: Readonly<Record<Sentiment, number | null>>;
  /** Counts by label (rows) and prediction (columns): negative, neutral, positive. */
  readonly confusion: readonly (readonly number[])[];
}

/** Each text is predicted to be of its likeliest class. Classes are places in `SENTIMENTS`. */
export function evaluate(
  labels: readonly number[],
  probabilities: readonly (readonly number[])[],
): Evaluation {
  const confusion = SENTIMENTS.map(() => SENTIMENTS.map(() => 0));
  for (const [place, shares] of probabilities.entries()) {
    confusion[labels[place]][shares.indexOf(Math.max(...shares))]++;
  }
  const scores = confusion.map((row, label) => {
    const cases = sum(row) + sum(confusion.map((other) => other[label]));
    return cases > 0 ? (2 * row[label]) / cases : null;
  });
  const [negative, neutral, positive] = scores;
  return {
    count: labels.length,
    accuracy: sum(confusion.map((row, label) => row[label])) / labels.length,
    macroF1: mean(scores.filter((score) => score !== null)),
    f1: { negative, neutral, positive },
    confusion,
  };
}
