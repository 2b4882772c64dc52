import { clamp } from "../../math/statistics.js";
import { type Report, roundForMessage } from "../findings.js";
import { moveInto, type Trading, usualMove } from "./moves.js";

/** A dividend on a bar, for each share after that bar's split. */
export interface Payment {
  readonly bar: number;
  readonly split: number;
  readonly dividend: number;
}

/** As a share of the price. A smaller dividend can be lost in one day's move. */
const LEAST_VISIBLE_YIELD = 0.05;
/** A price at which nothing traded need not fall, but few real dividends are larger than this. */
export const LARGEST_USUAL_YIELD = 0.15;
const LEAST_USUAL_MOVE = 0.01;
/** The most that one day can add to a log likelihood ratio, since returns have fat tails. */
const MOST_EVIDENCE_A_DAY = 4;
/** Log likelihood ratios: enough to choose between two readings, and enough to stop a run. */
export const CLEAR_EVIDENCE = 3;
const DECISIVE_EVIDENCE = 10;

function noiseAt(bars: Trading, bar: number): number {
  return Math.max(usualMove(bars, bar) || 0, LEAST_USUAL_MOVE);
}

/**
 * The log of how much likelier the closes are if they fell by these dividends than by `other` amounts.
 * A close that did not move says nothing, as it may be stale or a money fund's.
 */
export function weighDividends(
  bars: Trading,
  payments: readonly Payment[],
  other: (index: number) => number = () => 0,
): number {
  const { close } = bars;
  return payments.reduce((evidence, { bar, split, dividend }, index) => {
    if (close[bar] === close[bar - 1]) return evidence;
    const miss = (cash: number): number => (((close[bar] + cash) * split) / close[bar - 1] - 1) ** 2;
    const ratio = (miss(other(index)) - miss(dividend)) / (2 * noiseAt(bars, bar) ** 2);
    return evidence + clamp(ratio, -MOST_EVIDENCE_A_DAY, MOST_EVIDENCE_A_DAY);
  }, 0);
}

/** Whether a large dividend is plainly not matched by a fall, on its day or within two bars of it. */
export function lacksFall(bars: Trading, { bar, split, dividend }: Payment): boolean {
  const { open, close, volume } = bars;
  const before = close[bar - 1] / split;
  const paid = dividend / before;
  const isStale = close[bar] === close[bar - 1] && volume?.[bar] === 0;
  if (paid <= (isStale ? LARGEST_USUAL_YIELD : LEAST_VISIBLE_YIELD)) return false;
  const fall = 1 - Math.min(close[bar], open?.[bar] ?? Infinity) / before;
  const fallsNearby = [-2, -1, 1, 2].some(
    (offset) => 1 - close[bar + offset] / close[bar + offset - 1] > paid / 2,
  );
  return fall < paid / 4 && paid - fall > 4 * noiseAt(bars, bar) && !fallsNearby;
}

/** Reports dividends that are to be paid although the prices do not fall by them. */
export function inspectPayments(bars: Trading, payments: readonly Payment[], report: Report): void {
  const { days, close } = bars;
  const unmatched = payments.filter((payment) => lacksFall(bars, payment));
  for (const { bar, split, dividend } of unmatched) {
    const isHundredfold = (dividend * split) / close[bar - 1] > LARGEST_USUAL_YIELD;
    const problem =
      `has a dividend of ${roundForMessage(dividend)}, but closes at ${roundForMessage(close[bar])} after ${roundForMessage(close[bar - 1])}. ` +
      `It may be ${isHundredfold ? "in pence or cents" : "in the prices already"}. State the amount to pay, in the units of the prices.`;
    report("fault", "dividend", bar, problem, {
      row: { day: days[bar], dividend: isHundredfold ? dividend / 100 : 0 },
    });
  }
}

/** Reports a list of dividends that the closes, taken together, already include. */
export function inspectDoubleCount(bars: Trading, payments: readonly Payment[], report: Report): void {
  if (weighDividends(bars, payments) > -DECISIVE_EVIDENCE) return;
  const problem =
    `has ${payments.length} dividends, and its closes do not fall by them. If the closes are adjusted, name their ` +
    'column "Adj Close". Otherwise check that the dividends are dated by their ex-dates, in the units of the prices.';
  report("fault", "dividends inside", payments[0].bar, problem);
}

/** Reports adjusted closes that leap by a dividend, because the vendor adjusted them for too much. */
export function inspectOverAdjustment(bars: Trading, payments: readonly Payment[], report: Report): void {
  const { days, close } = bars;
  for (const { bar, dividend } of payments) {
    const paid = Math.log1p(dividend / close[bar - 1]);
    const rise = moveInto(close, bar);
    if (paid <= LEAST_VISIBLE_YIELD || rise < paid / 2 || rise < 4 * noiseAt(bars, bar)) continue;
    const problem =
      `has adjusted closes that leap from ${roundForMessage(close[bar - 1])} to ${roundForMessage(close[bar])} at a dividend of ${dividend}, ` +
      "as if it were counted twice or in the wrong unit. Export unadjusted prices (in yfinance, auto_adjust=False). If the move is real, state a split of 1.";
    report("fault", "over-adjusted", bar, problem, { row: { day: days[bar], split: 1 } });
  }
}
