import { formatDay } from "../day.js";
import { type Report, roundForMessage } from "../findings.js";
import { findMove, moveInto, showsTrading, type Trading, usualMove } from "./moves.js";

/** What the closes do at a stated split. */
export interface SplitEvidence {
  readonly verdict: "jumps" | "smooth" | "unclear" | "neither";
  /** The log of how much likelier the move is if the closes already allow for the split. */
  readonly forSmooth: number;
}

const LEAST_USUAL_MOVE = 0.005;
const ASSUMED_USUAL_MOVE = 0.02;
/** A vendor may date a split by its record or payment, some days from the jump. */
export const MISDATED_BARS = 10;

export function weighSplit(bars: Trading, bar: number, split: number, dividend = 0): SplitEvidence {
  const { open, close } = bars;
  const size = Math.log(split);
  const fall = Math.log(close[bar - 1] / (close[bar] + dividend));
  const gap = open ? Math.log(close[bar - 1] / (open[bar] + dividend)) : fall;
  const usual = usualMove(bars, bar);
  const noise = Number.isNaN(usual) ? ASSUMED_USUAL_MOVE : Math.max(usual, LEAST_USUAL_MOVE);
  const forSmooth = ((fall - size) ** 2 - fall ** 2) / (2 * noise ** 2);
  const missBy = (target: number): number => Math.min(Math.abs(fall - target), Math.abs(gap - target));
  const miss = Math.min(missBy(0), missBy(size));
  if (miss > Math.max(5 * noise, 0.08, Math.abs(size) / 8) && !showsTrading(bars, bar, miss)) {
    return { verdict: "neither", forSmooth };
  }
  const isClear = Math.abs(size) > 4 * noise && missBy(forSmooth > 0 ? 0 : size) < Math.abs(size) / 3;
  return { verdict: isClear ? (forSmooth > 0 ? "smooth" : "jumps") : "unclear", forSmooth };
}

/** Reports a stated split that the closes do not bear out. `isApplied` says whether they were expected to jump. */
export function inspectSplit(
  bars: Trading,
  bar: number,
  split: number,
  { verdict }: SplitEvidence,
  isApplied: boolean,
  report: Report,
): void {
  const { days, close } = bars;
  const stated = `has a split of ${roundForMessage(split)}, but`;
  const closes = `closes at ${roundForMessage(close[bar])} after ${roundForMessage(close[bar - 1])}.`;
  const elsewhere = verdict === "smooth" ? findMove(bars, bar, MISDATED_BARS, -Math.log(split)) : -1;
  if (verdict === "neither") {
    const shown = Math.exp(-moveInto(close, bar));
    const fits = [1 / split, Math.round(shown), 1 / Math.round(1 / shown)].find(
      (ratio) => ratio !== 1 && Math.abs(Math.log(shown / ratio)) < 0.06,
    );
    report(
      "fault",
      "stated split",
      bar,
      `${stated} ${closes} State the right one, in new shares for each old one.`,
      {
        row: { day: days[bar], split: fits ?? Number(shown.toPrecision(3)) },
      },
    );
  } else if (elsewhere >= 0) {
    const problem = `${stated} its closes jump on ${formatDay(days[elsewhere])}. State the split for that day.`;
    report("fault", "stated split", bar, problem, { row: { day: days[elsewhere], split } });
  } else if (verdict === "smooth" && isApplied) {
    const problem = `${stated} ${closes} If the prices already allow for it, state a split of 1.`;
    report("fault", "stated split", bar, problem, { row: { day: days[bar], split: 1 } });
  }
}
