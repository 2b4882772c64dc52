import { median } from "../../math/median.js";
import type { Report } from "../findings.js";
import type { Adjustments } from "./actions.js";
import type { Numbers } from "./bars.js";
import { FETCHED_HEADER } from "./columns.js";
import type { Payment } from "./dividends.js";
import { findPriceBasis, type PriceBasis } from "./turnover.js";

// What a file's headings show of its vendor, and so of its units and adjustments.

export interface Headings {
  readonly cells: readonly string[];
  /** The close is the file's adjusted close, as it has no other. */
  readonly isAdjusted: boolean;
  /** The user named the close's column, and so vouches for it. */
  readonly isNamed: boolean;
}

const SHARES_IN_A_LOT = 100;
const VOLUME_BARS = 20;

const has = ({ cells }: Headings, pattern: RegExp): boolean => cells.some((heading) => pattern.test(heading));

export function closeBasis(headings: Headings): Adjustments["basis"] {
  if (headings.isAdjusted) return "adjusted";
  if (headings.cells.join() === FETCHED_HEADER.join()) return "traded";
  return has(headings, /^stock.?splits$/i) ? "yfinance" : undefined;
}

/**
 * Turns lots into shares, and undoes akshare's adjustment, which subtracts later dividends from each price
 * and so distorts every return. Such prices are a fault where the file does not allow that.
 */
export function restoreTraded(symbol: string, numbers: Numbers, headings: Headings, report: Report): Numbers {
  const { open, high, low, close, volume, tradedValue } = numbers;
  const statesActions =
    numbers.adjustedClose || numbers.adjustmentFactor || numbers.restatedClose || numbers.dividend;
  const basis: PriceBasis =
    open && high && low && volume && tradedValue && !statesActions
      ? findPriceBasis({ open, high, low, close, volume, tradedValue })
      : { kind: "unknown" };
  const isAkshare = has(headings, /^收盘$/) && has(headings, /^开盘$/) && !headings.isNamed;
  if (basis.kind === "unknown" && isAkshare && !statesActions) {
    const cause = tradedValue
      ? "They do not fit the value traded (成交额)"
      : "Without the value traded (成交额) that cannot be checked";
    const problem =
      `has akshare's headings, whose adjusted prices subtract dividends and so distort every return. ${cause}. ` +
      'Export them with stock_zh_a_daily(adjust="qfq"), which adjusts by ratio, or with Tushare\'s pre_close. ' +
      "If these prices are right, give --columns close=收盘.";
    report("fault", "subtracted", 0, problem);
  }
  const isInLots =
    has(headings, /^(ts_code|成交量([(（]手[)）])?)$/i) &&
    (basis.unit ? basis.unit === SHARES_IN_A_LOT || basis.unit === 0.1 : tradesInLots(symbol));
  const restored = {
    ...numbers,
    volume: isInLots ? volume?.map((lots) => Math.round(lots * SHARES_IN_A_LOT)) : volume,
  };
  if (basis.kind !== "subtracted" || (!isAkshare && headings.isNamed)) return restored;
  const { offsets } = basis;
  const problem =
    "has prices from which dividends were subtracted. The traded prices and the dividends are restored from the value traded.";
  report("warning", "subtracted", 0, problem);
  const traded = (prices: Float64Array): Float64Array => prices.map((price, bar) => price + offsets[bar]);
  return {
    ...restored,
    open: open && traded(open),
    high: high && traded(high),
    low: low && traded(low),
    close: traded(close),
    dividend: offsets.map((offset, bar) => (bar === 0 ? 0 : offsets[bar - 1] - offset)),
  };
}

/** Tushare and akshare count lots only on the mainland: not in Hong Kong (five digits) or America. */
function tradesInLots(symbol: string): boolean {
  return !/^\d{5}(\.HK)?$|\.HK$|^(\d{3}\.)?[A-Z]{1,5}([._][A-Z])?$/.test(symbol);
}

/** EODHD has no column of splits, and adjusts its volumes for them but not its prices. This gives the traded volumes. */
export function tradedVolumes(
  volume: Float64Array,
  actions: readonly Payment[],
  headings: Headings,
): Float64Array {
  const splits = actions.filter(({ split }) => split !== 1);
  if (splits.length === 0 || !has(headings, /^adjusted_close$/i)) return volume;
  const forAdjusted = splits.reduce((evidence, { bar, split }) => {
    const before = median(volume.subarray(Math.max(bar - VOLUME_BARS, 0), bar));
    const rise = Math.log(median(volume.subarray(bar, bar + VOLUME_BARS)) / before);
    return evidence + ((rise - Math.log(split)) ** 2 - rise ** 2 || 0);
  }, 0);
  if (forAdjusted <= 0) return volume;
  return volume.map((shares, at) =>
    Math.round(splits.reduce((left, { bar, split }) => (bar > at ? left / split : left), shares)),
  );
}
