import type { Finding, Report } from "../findings.js";
import type { Bars } from "../market.js";

const USUAL_SPLITS = [2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50];
const LARGE_MOVE = 1.7;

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

/** Reports bars whose own prices disagree. */
export function inspectRanges({ open, high, low, close }: Bars, report: Report): void {
  for (let bar = 0; open && bar < close.length; bar++) {
    if (!isHundredfold(spread(open[bar], close[bar]))) continue;
    const move = `opens at ${open[bar]} and closes at ${close[bar]}`;
    report(
      "fault",
      "hundredfold",
      bar,
      `${move}, a 100x jump as between pence and pounds. Put the prices in one unit.`,
    );
  }
  let outside = 0;
  for (let bar = 0; high && low && bar < close.length; bar++) {
    if (close[bar] <= high[bar] * 1.005 && close[bar] >= low[bar] * 0.995) continue;
    const range = `closes at ${close[bar]}, outside its low and high (${low[bar]} and ${high[bar]}).`;
    if (++outside === Math.max(3, close.length >> 2)) {
      report(
        "fault",
        "scales",
        bar,
        `${range} So many bars do that the columns are mixed up, or only some are adjusted. Correct them, or keep only the close.`,
      );
    } else report("detail", "range", bar, range);
  }
}

/** Reports data whose bars are not some 252 a year, as annual figures take them to be. */
export function inspectCalendar(source: string, bars: readonly Bars[]): Finding[] {
  const { days } = bars.reduce((longest, entry) =>
    entry.days.length > longest.days.length ? entry : longest,
  );
  const perYear = Math.round((365.25 * (days.length - 1)) / (days[days.length - 1] - days[0]));
  if (days.length < 24 || (perYear > 100 && perYear < 330)) return [];
  const message = `${source} has about ${perYear} bars a year, and annual figures assume 252 unless that is set.`;
  return [{ level: "warning", kind: "calendar", message }];
}

function spread(a: number, b: number): number {
  return a > b ? a / b : b / a;
}
