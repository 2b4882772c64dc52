import { daysPerYear, usualBarsPerYear } from "../day.js";
import type { Finding, Report } from "../findings.js";
import type { Bars } from "../market.js";

const USUAL_SPLITS = [2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50];
const LARGE_MOVE = 1.7;

/** A price this many times beyond the closes on both sides of it is a slip, not a trade. */
export const SPIKE = 10;
const LONG_RUN_BARS = 20;

/** Allows for rounding. */
export const isWithin = (price: number, low: number, high: number): boolean =>
  price <= high * 1.005 && price >= low * 0.995;
/** How many times a price lies above both of two others, or below both; under 1 between them. */
export const beyond = (price: number, a: number, b: number): number =>
  Math.max(price / Math.max(a, b), Math.min(a, b) / price);
const shown = (value: number): number => Number(value.toPrecision(6));
const isHundredfold = (ratio: number): boolean => ratio > 70 && ratio < 140;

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

/** Reports impossible actions, and jumps between bars that no action explains. */
export function inspectMoves({ days, open, close, actions = [] }: Bars, report: Report): void {
  for (let bar = 1, next = 0; bar < close.length; bar++) {
    let expected = close[bar - 1];
    for (; next < actions.length && actions[next].day <= days[bar]; next++) {
      const { split, dividend } = actions[next];
      if (!(split > 0))
        report("fault", "split", bar, `has a split of ${split}. Give new shares for each old one.`);
      else if (dividend >= 0 && dividend * split < expected) expected = expected / split - dividend;
      else {
        const against = `has a dividend of ${dividend}, against a previous close of ${close[bar - 1]}.`;
        report("fault", "dividend", bar, `${against} Give cash for each share, in the units of the prices.`);
      }
    }
    if (close[bar] < expected * LARGE_MOVE && close[bar] * LARGE_MOVE > expected) continue;
    const ratio = spread(close[bar], expected);
    const gap = open ? spread(open[bar], expected) : ratio;
    const split = USUAL_SPLITS.find((usual) => Math.abs(gap / usual - 1) < (open ? 0.03 : 0.05));
    const move = `closes at ${shown(close[bar])} after ${shown(close[bar - 1])}`;
    if (isHundredfold(ratio)) {
      report(
        "fault",
        "hundredfold",
        bar,
        `${move}, a 100x jump as between pence and pounds. Put the prices in one unit, or give the split.`,
      );
    } else if (beyond(close[bar], expected, close[bar + 1]) > SPIKE) {
      report(
        "fault",
        "spike",
        bar,
        `${move}, and then at ${shown(close[bar + 1])}. Correct it, or leave it blank.`,
      );
    } else if (split) {
      const terms = close[bar] < expected ? `${split}-for-1` : `1-for-${split}`;
      report(
        "warning",
        "apparent split",
        bar,
        `${move}, which looks like an unadjusted ${terms} split. If it is one, add a split or Adj Close column.`,
      );
    } else report("detail", "large move", bar, `${move}.`);
  }
}

/** Reports closes that lie outside their own low and high. */
export function inspectRanges({ high, low, close }: Bars, report: Report): void {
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

/** Reports data whose bars are not trading days. */
export function inspectCalendar(source: string, bars: readonly Bars[]): Finding[] {
  const { days } = bars.reduce((longest, entry) =>
    entry.days.length > longest.days.length ? entry : longest,
  );
  const perYear = daysPerYear(days);
  if (days.length < 24 || (perYear > 100 && perYear < 330)) return [];
  const message = `${source} has about ${perYear} bars a year, and annual figures count ${usualBarsPerYear(days)} unless that is set.`;
  return [{ level: "warning", kind: "calendar", message }];
}

function spread(a: number, b: number): number {
  return a > b ? a / b : b / a;
}
