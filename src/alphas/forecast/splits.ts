import { isSameList } from "../../core/lists.js";
import type { Origin } from "../../learn/forecaster.js";
import { countUpTo } from "../../math/statistics.js";

interface Splits {
  /** The origins of each part, earliest part first. */
  readonly parts: readonly Origin[][];
  /** The first date of each part after the first. */
  readonly starts: readonly string[];
}

/**
 * Divides all series at the same dates, which lie at the given `shares` of the origins. An origin counts only
 * once its label is complete (horizon 5, last row 100: the last origin is row 95), and is purged if that label
 * reaches the next part.
 */
export function splitByDate(
  dates: readonly (readonly string[])[],
  { inputRows, horizon }: { inputRows: number; horizon: number },
  shares: readonly number[],
): Splits {
  const starts = cutDates(
    dates.map((own) => own.slice(inputRows - 1, own.length - horizon)),
    shares,
  );
  const parts = Array.from({ length: shares.length + 1 }, (): Origin[] => []);
  dates.forEach((own, series) => {
    const ends = starts.map((start) => own.findLastIndex((date) => date < start) + 1).concat(own.length);
    ends.forEach((end, part) => {
      for (let row = Math.max(ends[part - 1] ?? 0, inputRows - 1); row + horizon < end; row++) {
        parts[part].push({ series, row });
      }
    });
  });
  return { parts, starts };
}

/** The dates that lie at the given shares of all the lists' dates, in order. */
function cutDates(lists: readonly (readonly string[])[], shares: readonly number[]): string[] {
  const counts = new Map<string, number>();
  // Most symbols have the same dates as the one before, and are counted with it.
  for (let first = 0, end = 0; first < lists.length; first = end) {
    const own = lists[first];
    while (end < lists.length && isSameList(lists[end], own)) end++;
    for (const date of own) counts.set(date, (counts.get(date) ?? 0) + end - first);
  }
  const distinct = [...counts.keys()].sort();
  let total = 0;
  const upTo = distinct.map((date) => {
    total += counts.get(date) ?? 0;
    return total;
  });
  return shares.map((share) => distinct[countUpTo(upTo, Math.floor(share * total))]);
}
