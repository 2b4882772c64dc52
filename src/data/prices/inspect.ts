import { type Report, roundForMessage } from "../findings.js";
import type { Correction } from "./corrections.js";
import { inspectPayments, type Payment } from "./dividends.js";
import { apparentSplit, LEAST_JUMP } from "./jumps.js";
import type { Trading } from "./moves.js";

const LARGE_MOVE = 1.7;

/** A price this many times beyond the closes on both sides of it is a slip, not a trade. */
export const SPIKE = 10;
const LONG_RUN_BARS = 20;
/** Beside a distribution this large, such as a spin-off, a vendor's amount is only rough. */
const SPIN_OFF_YIELD = 0.1;

/** Allows for rounding. */
export const isWithin = (price: number, low: number, high: number): boolean =>
  price <= high * 1.005 && price >= low * 0.995;
/** How many times a price lies above both of two others, or below both; under 1 between them. */
export const beyond = (price: number, a: number, b: number): number =>
  Math.max(price / Math.max(a, b), Math.min(a, b) / price);
export const isHundredfold = (ratio: number): boolean => ratio > 70 && ratio < 140;

/** Reports each price at or below zero, and says whether all are above it. */
export function arePositive(name: string, prices: Float64Array | undefined, report: Report): boolean {
  let positive = true;
  for (let bar = 0; prices && bar < prices.length; bar++) {
    if (!(prices[bar] <= 0)) continue;
    report(
      "fault",
      "not positive",
      bar,
      `has ${name} of ${prices[bar]}. Prices must be above zero: correct it, or leave it blank.`,
    );
    positive = false;
  }
  return positive;
}

/** Reports impossible actions, dividends that no fall matches, and jumps between bars that no action explains. */
export function inspectMoves(
  bars: Trading,
  actions: readonly Payment[],
  corrections: ReadonlyMap<number, Correction>,
  report: Report,
): void {
  const { days, close } = bars;
  const payments: Payment[] = [];
  for (let bar = 1, next = 0; bar < close.length; bar++) {
    let expected = close[bar - 1];
    let paid = 0;
    const first = next;
    for (; next < actions.length && actions[next].bar === bar; next++) {
      const { split, dividend } = actions[next];
      if (!(split > 0))
        report("fault", "split", bar, `has a split of ${split}. Give new shares for each old one.`);
      else if (dividend >= 0 && dividend * split < expected) {
        paid += (dividend * split) / expected;
        expected = expected / split - dividend;
        if (corrections.get(bar)?.dividend === undefined) payments.push(actions[next]);
      } else {
        const problem = `has a dividend of ${dividend}, against a previous close of ${close[bar - 1]}.`;
        report("fault", "dividend", bar, `${problem} Give cash for each share, in the units of the prices.`, {
          row: { day: days[bar], dividend: Math.max(dividend, 0) / 100 },
        });
      }
    }
    if (close[bar] < expected * LEAST_JUMP && close[bar] * LEAST_JUMP > expected) continue;
    const isRoughAmount =
      paid > SPIN_OFF_YIELD && (close[bar] > expected || close[bar] * LARGE_MOVE > expected);
    if (isRoughAmount || corrections.get(bar)?.isReal) continue;
    inspectJump(bars, bar, expected, next > first ? actions[first].split : 1, report);
  }
  inspectPayments(bars, payments, report);
}

/** `applied` is the split that `expected` allows for. */
function inspectJump(bars: Trading, bar: number, expected: number, applied: number, report: Report): void {
  const { days, close } = bars;
  const ratio = Math.max(close[bar] / expected, expected / close[bar]);
  const split = apparentSplit(bars, bar, expected);
  if (split === undefined && ratio < LARGE_MOVE) return;
  const stated = applied === 1 ? "" : ` and a split of ${roundForMessage(applied)}`;
  const move = `closes at ${roundForMessage(close[bar])} after ${roundForMessage(close[bar - 1])}${stated}`;
  const ifReal = `If the move is real, ${applied === 1 ? "state a split of 1" : "add a further row with a split of 1"}.`;
  const day = days[bar];
  if (isHundredfold(ratio)) {
    const problem = `${move}, a 100x jump as between pence and pounds. Put the prices in one unit, or state it as a split.`;
    report("fault", "hundredfold", bar, `${problem} ${ifReal}`, {
      row: { day, split: applied * (close[bar] < expected ? 100 : 0.01) },
    });
  } else if (beyond(close[bar], expected, close[bar + 1]) > SPIKE) {
    const problem = `${move}, and then at ${roundForMessage(close[bar + 1])}. Correct it, or leave it blank.`;
    report("fault", "spike", bar, `${problem} ${ifReal}`, { row: { day, split: 1 } });
  } else if (split !== undefined) {
    const terms = split > 1 ? `${roundForMessage(split)}-for-1` : `1-for-${roundForMessage(1 / split)}`;
    const problem = `${move}, which looks like an unadjusted ${terms} split. Check the ratio and state it, or use adjusted prices.`;
    report("fault", "apparent split", bar, `${problem} ${ifReal}`, {
      row: { day, split: applied * split },
      move: Math.log(close[bar] / expected),
    });
  } else report("detail", "large move", bar, `${move}.`);
}

/** Reports closes that lie outside their own low and high. */
export function inspectRanges({ high, low, close }: Trading, report: Report): void {
  let outside = 0;
  let run = 0;
  for (let bar = 0; high && low && bar < close.length; bar++) {
    run = isWithin(close[bar], low[bar], high[bar]) ? 0 : run + 1;
    if (run === 0) continue;
    const range = `closes at ${close[bar]}, outside its low and high (${low[bar]} and ${high[bar]}).`;
    if (++outside === Math.max(3, close.length >> 2) || run === LONG_RUN_BARS) {
      report(
        "fault",
        "scales",
        bar,
        `${range} So many bars do that the columns are mixed up, or only some are adjusted. Correct them, or keep only the close.`,
      );
    } else report("detail", "range", bar, range);
  }
}
