import type { Day } from "./day.js";
import type { Field } from "./fields/field.js";

/** A split, a dividend or both, taking effect before the open of `day`. */
export interface CorporateAction {
  readonly day: Day;
  /** New shares for each old one; 1 for none. */
  readonly split: number;
  /** Cash for each new share; 0 for none. */
  readonly dividend: number;
}

/** One symbol's bars, oldest first, in the prices that the corporate actions apply to. */
export interface Bars {
  readonly symbol: string;
  /** Strictly ascending. A halted day has no bar. */
  readonly days: Int32Array;
  /** Finite and above zero, like the other prices. */
  readonly close: Float64Array;
  /** A column is left out where the data has none, and has no gaps otherwise. */
  readonly open?: Float64Array;
  readonly high?: Float64Array;
  readonly low?: Float64Array;
  readonly volume?: Float64Array;
  /** Ascending. One dated on a day with no bar takes effect on the next bar. */
  readonly actions?: readonly CorporateAction[];
  /** The first day on which it no longer trades, where the data states one. Any other delisting is inferred. */
  readonly delistedOn?: Day;
  /** On its delisting, each share is paid the last close × (1 + this). From −1 up; left out for 0. */
  readonly delistingReturn?: number;
  /** In a source's bars only: the currency that their file states. */
  readonly currency?: string;
}

/** What was known of a symbol from `day` on. */
export interface Snapshot {
  readonly symbol: string;
  readonly day: Day;
  /** In a source's rows only: the later day on which it was published. `buildMarket` moves it there. */
  readonly knownOn?: Day;
  readonly sector?: string;
  readonly marketCap?: number;
  /** The cap rests on a share count that was published later. */
  readonly estimated?: boolean;
  /** In a source's rows only: the currency of the prices, and that of the cap where its heading names one. */
  readonly currency?: string;
  readonly capCurrency?: string;
}

/** A spell in the index, from `start` up to but not including `end`. Either may be infinite. */
export interface Membership {
  readonly symbol: string;
  readonly start: Day;
  readonly end: Day;
}

/** One symbol's posts, oldest first. */
export interface Posts {
  readonly symbol: string;
  /** Milliseconds since 1970, UTC. */
  readonly times: Float64Array;
  /** Ascending: each post is known at the first close on or after this day. */
  readonly knownOn: Int32Array;
  /** Empty where a post has only a score, and left out where all have. */
  readonly texts?: readonly string[];
  /** From −1 to 1; NaN where a post has only a text. */
  readonly scores: Float64Array;
}

/** A benchmark or macro series, oldest first and without gaps. */
export interface Series {
  readonly name: string;
  readonly days: Int32Array;
  /** Ascending: the day from which stages see each value. */
  readonly knownOn: Int32Array;
  readonly values: Float64Array;
  /** For a fund's price: `values × factors` is its total return index. See `adjustmentFactors`. */
  readonly factors?: Float64Array;
  /** Set where the source says that each value is a return or a rate for this period, in percent. */
  readonly period?: "day" | "month" | "year";
}

/** The symbols whose prices end before the data's, although it states no delisting. */
export interface EarlyEnds {
  readonly late: readonly EarlyEnd[];
  readonly delisted: readonly EarlyEnd[];
  /** The data's last day. */
  readonly last: Day;
}

export interface EarlyEnd {
  readonly symbol: string;
  /** The day of its last bar. */
  readonly day: Day;
}

/** What a source of data hands to `buildMarket`. */
export interface MarketParts {
  readonly bars: readonly Bars[];
  readonly snapshots?: readonly Snapshot[];
  readonly membership?: readonly Membership[];
  readonly posts?: readonly Posts[];
  readonly series?: readonly Series[];
  readonly fields?: readonly Field[];
  /** Symbols whose prices end early although they are still listed. They stay halted to the end. */
  readonly late?: ReadonlySet<string>;
  /** What a reader of the results should know about the data. */
  readonly notes?: readonly string[];
  readonly simulated?: boolean;
}

/** A corporate action, placed on the bar whose open it precedes. */
export interface BarAction extends CorporateAction {
  readonly bar: number;
  /** The product of this split and all earlier ones. */
  readonly splitsSoFar: number;
}

/** One symbol, indexed against the market's calendar. */
export interface Security extends Bars {
  readonly actions: readonly BarAction[];
  /** `close × factors` is the total return index. See `adjustmentFactors`. */
  readonly factors: Float64Array;
  /** The same as `days.length`. Reading it here saves a miss of the processor's cache. */
  readonly barCount: number;
  /** The calendar index of the first bar. */
  readonly firstIndex: number;
  /** The calendar index of the day on which it is found delisted; past the calendar's end if never. */
  readonly delistedIndex: number;
  /** The latest bar at each calendar index from `firstIndex` to its last bar; left out if it misses no day. */
  readonly barAt?: Int32Array;
  readonly snapshots: readonly Snapshot[];
  readonly posts?: Posts;
}

/**
 * Daily data in columns. It is plain data, so that it can be cloned, cached and shared between threads,
 * and nothing writes to it.
 */
export interface Market {
  /** Sorted, so that the order of files changes no result. */
  readonly symbols: readonly string[];
  /** In the order of `symbols`. */
  readonly securities: readonly Security[];
  /** The calendar: every day on which some symbol has a bar. */
  readonly days: Int32Array;
  /** The calendar as `YYYY-MM-DD`. */
  readonly dates: readonly string[];
  readonly membership?: readonly Membership[];
  readonly series: readonly Series[];
  /** Left out where there are none. */
  readonly fields?: readonly Field[];
  readonly notes: readonly string[];
  /** Those that `notes` describe. Left out where the data is not from files. */
  readonly earlyEnds?: EarlyEnds;
  readonly simulated: boolean;
  /** The folder that it was read from. */
  readonly folder?: string;
}

/** The security's latest bar on or before a calendar index; −1 before its first. */
export function latestBar(security: Security, index: number): number {
  const offset = index - security.firstIndex;
  if (offset < 0) return -1;
  const { barAt } = security;
  if (barAt === undefined) return Math.min(offset, security.barCount - 1);
  return barAt[Math.min(offset, barAt.length - 1)];
}
