import { DAY_MILLISECONDS, type Day } from "../../data/day.js";
import { formatNumber } from "../format.js";

/** To `digits` decimals, so that the JSON is short. What is not finite becomes a gap. */
export function rounded(values: ArrayLike<number | null>, digits: number): (number | null)[] {
  const scale = 10 ** digits;
  const result = new Array<number | null>(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    result[i] = value !== null && Number.isFinite(value) ? Math.round(value * scale) / scale : null;
  }
  return result;
}

/** For values of unknown size: the largest keeps five significant digits, and at least two decimals. */
export function significant(values: readonly (number | null)[]): (number | null)[] {
  let largest = 0;
  for (const value of values)
    if (value && Number.isFinite(value)) largest = Math.max(largest, Math.abs(value));
  return rounded(values, Math.max(2, 4 - Math.floor(Math.log10(largest || 1))));
}

/** At most `limit` of the items, evenly spaced, with the first and the last. */
export function thinned<Item>(items: readonly Item[], limit: number): readonly Item[] {
  if (items.length <= limit) return items;
  const count = Math.max(Math.floor(limit), 2);
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}

/** The last `limit` items, without holding the others. */
export function takeLast<Item>(items: Iterable<Item>, limit: number): Item[] {
  const ring: Item[] = [];
  let count = 0;
  for (const item of items) ring[count++ % limit] = item;
  return [...ring.slice(count % limit), ...ring.slice(0, count % limit)];
}

/** The caption, with a sentence that says how much is shown if some was left out. */
export function captionTruncated(
  caption: string | undefined,
  shown: number,
  total: number,
  what: string,
): string {
  const cut = `To keep the page small, it shows ${formatNumber(shown, 0)} of ${formatNumber(total, 0)} ${what}.`;
  return [caption, shown < total && cut].filter(Boolean).join(" ");
}

export function toDay(date: string): Day {
  return Date.parse(date) / DAY_MILLISECONDS;
}
