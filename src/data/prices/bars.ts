import type { StatedAction } from "../files/action-files.js";
import type { Report } from "../findings.js";
import type { Bars } from "../market.js";
import { inferActions } from "./actions.js";
import { adjustedFromRestated } from "./adjusted-close.js";
import type { NumberColumn } from "./columns.js";
import { applyCorrections, type Correction, joinList, placeStated, statedDelisting } from "./corrections.js";
import type { Payment } from "./dividends.js";
import { arePositive, inspectMoves, inspectRanges } from "./inspect.js";
import { settleOpens } from "./opens.js";
import { closeBasis, type Headings, restoreTraded, tradedVolumes } from "./vendors.js";

/** One symbol's columns. NaN where a cell is blank. */
export type Numbers = Partial<Record<NumberColumn, Float64Array>> & { close: Float64Array };

/** Fills the gaps in a symbol's columns, settles its splits and dividends, and reports what is amiss. */
export function barsFrom(
  symbol: string,
  days: Int32Array,
  given: Numbers,
  headings: Headings,
  stated: readonly StatedAction[],
  report: Report,
): Bars {
  const numbers = restoreTraded(symbol, given, headings, report);
  const { close, adjustmentFactor, restatedClose, quoteVolume } = numbers;
  const adjustedClose =
    filled(numbers.adjustedClose ?? adjustmentFactor?.map((factor, bar) => factor * close[bar])) ??
    (restatedClose && adjustedFromRestated(close, restatedClose));
  const prices = {
    "a close": close,
    "an open": numbers.open,
    "a high": numbers.high,
    "a low": numbers.low,
    "an adjusted close": adjustedClose,
  };
  if (!Object.entries(prices).every(([name, values]) => arePositive(name, values, report)))
    return { symbol, days, close };

  const open = filled(numbers.open, (bar) => close[bar]);
  const bars: Bars = {
    symbol,
    days,
    close,
    open,
    high: filled(numbers.high, (bar) => Math.max(close[bar], open?.[bar] ?? 0)),
    low: filled(numbers.low, (bar) => Math.min(close[bar], open?.[bar] ?? Infinity)),
    volume: filled(numbers.volume ?? quoteVolume?.map((value, bar) => value / close[bar]), () => 0),
  };
  settleOpens(bars, report);
  inspectRanges(bars, report);

  const corrections = placeStated(
    days,
    stated.filter(({ isCorrection }) => isCorrection),
  );
  const listed = placeStated(
    days,
    stated.filter(({ isCorrection }) => !isCorrection),
  );
  let split = joinList(numbers.split, "split", listed, corrections, days, report);
  // The adjusted close's step at a small split would otherwise be paid in cash as well.
  for (const [bar, correction] of corrections) {
    if (correction.split === undefined) continue;
    split ??= new Float64Array(days.length);
    split[bar] = correction.split;
  }
  const dividend = joinList(numbers.dividend, "dividend", listed, corrections, days, report);
  const { capitalGains } = numbers;
  const basis = closeBasis(headings);
  const inferred = inferActions(
    { ...bars, adjustedClose, split, dividend, capitalGains, basis, corrections },
    report,
  );
  const volume = bars.volume && !numbers.split ? tradedVolumes(bars.volume, inferred, headings) : bars.volume;
  return {
    ...settleActions({ ...bars, volume }, inferred, corrections, report),
    ...statedDelisting(bars, stated),
  };
}

/** Gives bars their actions, as the user has corrected them, and reports the moves that those leave unexplained. */
export function settleActions(
  bars: Bars,
  inferred: readonly Payment[],
  corrections: ReadonlyMap<number, Correction>,
  report: Report,
): Bars {
  const actions = applyCorrections(bars, inferred, corrections, report).filter(
    ({ split, dividend }) => split !== 1 || dividend !== 0,
  );
  inspectMoves(bars, actions, corrections, report);
  return {
    ...bars,
    actions: actions.map(({ bar, split, dividend }) => ({ day: bars.days[bar], split, dividend })),
  };
}

/** The column with `fill` in its blanks; undefined if it is all blank. */
function filled(
  values: Float64Array | undefined,
  fill: (bar: number) => number = () => NaN,
): Float64Array | undefined {
  if (values === undefined) return undefined;
  let blanks = 0;
  for (let bar = 0; bar < values.length; bar++) {
    if (!Number.isNaN(values[bar])) continue;
    values[bar] = fill(bar);
    blanks++;
  }
  return blanks < values.length ? values : undefined;
}
