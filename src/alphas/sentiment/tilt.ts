import type { Tally } from "./tally.js";

/** The size of a change in mean sentiment that is taken to be usual. */
const USUAL_SHIFT = 0.2;
/** The variance of scores that is assumed before any is seen, with the weight of one post. */
const PRIOR_VARIANCE = 0.25;
/** The confidence of an insight that states none. Any number of posts measures a mood, not a return. */
const FULL_CONFIDENCE = 0.5;
const ROUNDING = 1e-9;

/** The squared standard error of the mean. The prior keeps a few equal scores from looking certain. */
function errorVariance({ count, scatter }: Tally): number {
  return (scatter + PRIOR_VARIANCE) / count / count;
}

/**
 * A view from the shift d of recent mean sentiment from its past level (or from 0), with standard error e:
 * score = tanh(d ÷ 0.2), and confidence = 0.5 × 0.2² ÷ (0.2² + e²), where the ratio is the share of a usual
 * shift that is not sampling noise. There is none without a shift.
 */
export function tilt(recent: Tally, past?: Tally): { score: number; confidence: number } | undefined {
  const shift = recent.mean - (past?.mean ?? 0);
  if (Math.abs(shift) < ROUNDING) return undefined;
  const noise = errorVariance(recent) + (past ? errorVariance(past) : 0);
  return {
    score: Math.tanh(shift / USUAL_SHIFT),
    confidence: (FULL_CONFIDENCE * USUAL_SHIFT ** 2) / (USUAL_SHIFT ** 2 + noise),
  };
}
