import type { Report } from "../findings.js";
import type { Bars } from "../market.js";
import { adjustedFromRestated, inferActions } from "./actions.js";
import type { NumberColumn } from "./columns.js";
import { arePositive, inspectMoves, inspectRanges } from "./inspect.js";
import { settleOpens } from "./opens.js";

/** One symbol's columns. NaN where a cell is blank. */
export type Numbers = Partial<Record<NumberColumn, Float64Array>> & { close: Float64Array };

const SHARES_IN_A_LOT = 100;

/** Fills the gaps in a symbol's columns, settles its splits and dividends, and reports what is amiss. */
export function barsFrom(
  symbol: string,
  days: Int32Array,
  numbers: Numbers,
  headings: readonly string[],
  report: Report,
): Bars {
  const { close, restatedClose } = numbers;
  const adjustedClose =
    filled(numbers.adjustedClose) ?? (restatedClose && adjustedFromRestated(close, restatedClose));
  const prices = {
    "a close": close,
    "an open": numbers.open,
    "a high": numbers.high,
    "a low": numbers.low,
    "an adjusted close": adjustedClose,
  };
  if (!Object.entries(prices).every(([name, values]) => arePositive(name, values, report)))
    return { symbol, days, close };

  const has = (pattern: RegExp): boolean => headings.some((heading) => pattern.test(heading));
  const open = filled(numbers.open, (bar) => close[bar]);
  const volume = filled(numbers.volume, () => 0);
  const bars: Bars = {
    symbol,
    days,
    close,
    open,
    high: filled(numbers.high, (bar) => Math.max(close[bar], open?.[bar] ?? 0)),
    low: filled(numbers.low, (bar) => Math.min(close[bar], open?.[bar] ?? Infinity)),
    volume: has(/^(ts_code|成交量)$/i) ? volume?.map((lots) => Math.round(lots * SHARES_IN_A_LOT)) : volume,
    actions: inferActions({ ...numbers, days, adjustedClose, fromYfinance: has(/^stock.?splits$/i) }, report),
  };
  settleOpens(bars, report);
  inspectMoves(bars, report);
  inspectRanges(bars, report);
  if (numbers.tradedValue) inspectTradedValue(bars, numbers.tradedValue, report);
  return bars;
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

/** The average traded price shows when akshare has taken dividends off the prices as sums of money. */
function inspectTradedValue({ high, volume }: Bars, tradedValue: Float64Array, report: Report): void {
  if (!high || !volume) return;
  const above = tradedValue.filter(
    (value, bar) => value > 1.02 * high[bar] * volume[bar] && value < 50 * high[bar] * volume[bar],
  );
  if (above.length < high.length / 4) return;
  report(
    "warning",
    "subtracted",
    0,
    "traded above these prices, so they are adjusted by subtracting dividends, which overstates every return. Export them adjusted by ratio, or with pre_close.",
  );
}
