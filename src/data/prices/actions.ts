import { sum } from "../../math/statistics.js";
import type { Report } from "../findings.js";
import { adjustsSplitsOnly, findSteps, type StatedColumns, type Step } from "./adjusted-close.js";
import type { Correction } from "./corrections.js";
import {
  CLEAR_EVIDENCE,
  inspectDoubleCount,
  inspectOverAdjustment,
  type Payment,
  weighDividends,
} from "./dividends.js";
import type { Trading } from "./moves.js";
import { inspectSplit, MISDATED_BARS, type SplitEvidence, weighSplit } from "./splits.js";

/** What a file says of one symbol's splits and dividends, bar by bar. */
export interface Adjustments extends Trading, StatedColumns {
  readonly adjustedClose?: Float64Array;
  /**
   * What its headings say of its closes: `traded` for a file that was fetched, `adjusted` where Adj Close is
   * the only close, and `yfinance`, which adjusts for splits, and without Adj Close for dividends too.
   */
  readonly basis?: "traded" | "adjusted" | "yfinance";
  /** By bar. The user has settled these, so they raise no doubts here. */
  readonly corrections: ReadonlyMap<number, Correction>;
}

interface StatedSplit extends SplitEvidence {
  readonly bar: number;
  readonly split: number;
}

/** The splits and dividends that are not yet inside the closes, each once and in order. */
export function inferActions(file: Adjustments, report: Report): Payment[] {
  const { adjustedClose, corrections } = file;
  if (file.basis === "adjusted") return [];
  const steps =
    adjustedClose && !adjustsSplitsOnly(adjustedClose, file)
      ? findSteps(adjustedClose, file, report)
      : undefined;
  const splits = new Map(steps?.flatMap(({ bar, split }) => (split === 1 ? [] : [[bar, split]])));
  const stated = statedSplits(file, splits);
  const areTraded = steps === undefined && closesAreTraded(file, stated);
  for (const entry of stated) {
    const { bar, split, verdict } = entry;
    const isApplied = areTraded || splits.has(bar) || verdict === "jumps";
    const isRestated = [...corrections].some(
      ([at, correction]) =>
        correction.split !== undefined && correction.split !== 1 && Math.abs(at - bar) <= MISDATED_BARS,
    );
    if (isApplied && !(isRestated && verdict === "smooth")) splits.set(bar, split);
    else splits.delete(bar);
    if (!isRestated) inspectSplit(file, bar, split, entry, isApplied, report);
  }
  const dividends = steps ? settleDisputes(file, steps, report) : statedDividends(file, splits, report);
  return [...new Set([...splits.keys(), ...dividends.keys()])]
    .sort((a, b) => a - b)
    .map((bar) => ({ bar, split: splits.get(bar) ?? 1, dividend: dividends.get(bar) ?? 0 }));
}

/** Those of the split column, and those that the adjusted close implies. */
function statedSplits(file: Adjustments, implied: ReadonlyMap<number, number>): StatedSplit[] {
  const splits = new Map(implied);
  for (let bar = 1; file.split && bar < file.split.length; bar++) {
    if ((file.split[bar] || 1) !== 1 && !splits.has(bar)) splits.set(bar, file.split[bar]);
  }
  return [...splits]
    .filter(([bar]) => file.corrections.get(bar)?.split === undefined)
    .map(([bar, split]) => ({ bar, split, ...weighSplit(file, bar, split, file.dividend?.[bar] || 0) }));
}

/** Whether the closes jump at the stated splits, where adjusted ones would run smoothly through them. */
function closesAreTraded({ basis }: Adjustments, splits: readonly StatedSplit[]): boolean {
  if (basis !== undefined) return basis === "traded";
  if (splits.some(({ verdict }) => verdict === "jumps")) return true;
  return sum(splits.map(({ verdict, forSmooth }) => (verdict === "neither" ? 0 : forSmooth))) < 2;
}

/** yfinance's dividends are inside its closes, unless the closes plainly fall by them. */
function statedDividends(
  file: Adjustments,
  splits: ReadonlyMap<number, number>,
  report: Report,
): Map<number, number> {
  const payments: Payment[] = [];
  for (let bar = 1; file.dividend && bar < file.dividend.length; bar++) {
    if (file.dividend[bar]) payments.push({ bar, split: splits.get(bar) ?? 1, dividend: file.dividend[bar] });
  }
  const unsettled = payments.filter(({ bar }) => !file.corrections.has(bar));
  if (file.basis !== "yfinance") inspectDoubleCount(file, unsettled, report);
  else if (weighDividends(file, payments) < CLEAR_EVIDENCE) {
    inspectOverAdjustment(file, unsettled, report);
    return new Map();
  }
  return new Map(payments.map(({ bar, dividend }) => [bar, dividend]));
}

/**
 * Where stated dividends and the adjusted close disagree, the falls in the close decide. If those cannot, the
 * adjusted close is believed, except where its step is a dividend plus the capital gains that it includes.
 */
function settleDisputes(file: Adjustments, steps: readonly Step[], report: Report): Map<number, number> {
  const dividends = new Map(steps.map(({ bar, dividend }) => [bar, dividend]));
  const includesGains = ({ bar, dividend, disputed = 0 }: Step): boolean => {
    const gains = file.capitalGains?.[bar] || 0;
    return gains > 0 && disputed >= gains && dividend > disputed;
  };
  for (const isDoubleCount of [true, false]) {
    const disputes = steps.filter(
      (step) => step.disputed !== undefined && includesGains(step) === isDoubleCount,
    );
    const stated = disputes.map((step) => ({ ...step, dividend: step.disputed ?? 0 }));
    const evidence = weighDividends(file, stated, (index) => disputes[index].dividend);
    const believeStated = evidence > (isDoubleCount ? -CLEAR_EVIDENCE : CLEAR_EVIDENCE);
    for (const { bar, dividend } of stated) {
      if (believeStated) dividends.set(bar, dividend);
      else if (dividends.get(bar) === 0 && !file.corrections.has(bar)) {
        const problem =
          "has a dividend that is not paid: the adjusted close shows that the close includes it.";
        report("warning", "dividend inside", bar, problem);
      }
    }
  }
  return dividends;
}
