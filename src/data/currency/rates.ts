import { type Day, formatDay, indexUpTo } from "../day.js";
import type { Series } from "../market.js";
import { LEAST_SLOW_GAP, usualGap } from "../series/frequency.js";

/** A series that is the price of one `base` in the `quote` currency. */
export interface Pair extends Pick<Series, "name" | "days" | "values"> {
  readonly base: string;
  readonly quote: string;
}

/** How many of one currency another was worth on a day; NaN where no rate is near enough. */
export type Rate = (day: Day) => number;

/** A rate holds through a gap of this many days in its series, and this many after the series' end. */
const LONGEST_GAP_DAYS = 31;
const LONGEST_DELAY_DAYS = 7;
const PAIR_NAME = /^([A-Z]{3})[-_/. ]?([A-Z]{3})(?:=X)?$/i;
const CODES = new Set(Intl.supportedValuesOf("currency"));

/**
 * Reads a series' name as a pair: `EURUSD`, `EUR/USD`, or Yahoo's `EURUSD=X` and `JPY=X`. A bare code is the units of that
 * currency for one euro in a file named like the European Central Bank's.
 */
export function asPair({ name, days, values }: Series, file: string): Pair | undefined {
  const isPerEuro = /ecb|eurofxref|per.?eur/i.test(file) && /^[A-Z]{3}$/i.test(name);
  const full = isPerEuro ? `EUR${name}` : name.replace(/^[A-Z]{3}=X$/i, "USD$&");
  const [base, quote] = PAIR_NAME.exec(full.toUpperCase())?.slice(1) ?? [];
  return CODES.has(base) && CODES.has(quote) ? { name, base, quote, days, values } : undefined;
}

/** The rate from one currency to another by the fewest pairs, each either way round. Undefined if none link them. */
export function findRate(
  pairs: readonly Pair[],
  from: string,
  to: string,
): { rate: Rate; path: Pair[] } | undefined {
  // A month's rate is often its mean, and would be known before the month had passed.
  const daily = pairs.filter(({ days }) => !(usualGap(days) >= LEAST_SLOW_GAP));
  const reached = new Map([[from, { rate: ((): number => 1) as Rate, path: [] as Pair[] }]]);
  for (const [currency, { rate, path }] of reached) {
    for (const pair of daily.filter(({ base, quote }) => base === currency || quote === currency)) {
      const next = pair.base === currency ? pair.quote : pair.base;
      const step: Rate = (day) =>
        next === pair.quote ? rate(day) * rateOn(pair, day) : rate(day) / rateOn(pair, day);
      if (!reached.has(next)) reached.set(next, { rate: step, path: [...path, pair] });
    }
  }
  return reached.get(to);
}

export function rateOn({ days, values }: Pick<Pair, "days" | "values">, day: Day): number {
  const at = indexUpTo(days, day);
  const isNear = day - days[at] <= (at === days.length - 1 ? LONGEST_DELAY_DAYS : LONGEST_GAP_DAYS);
  return isNear && values[at] > 0 ? values[at] : NaN;
}

/** Says which of the pairs lacks a day. */
export function describeMissingRate(path: readonly Omit<Pair, "base" | "quote">[], day: Day): string {
  const { name, days } = path.find((pair) => Number.isNaN(rateOn(pair, day))) ?? path[0];
  return `the series ${name}, from ${formatDay(days[0])} to ${formatDay(days[days.length - 1])}, has no rate for ${formatDay(day)}`;
}
