import type { Origin } from "../../learn/forecaster.js";

export interface Splits {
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
  const all = dates.flatMap((own) => own.slice(inputRows - 1, own.length - horizon)).sort();
  const starts = shares.map((share) => all[Math.floor(share * all.length)]);
  const partOf = (date: string): number => starts.findLastIndex((start) => start <= date) + 1;
  const parts = Array.from({ length: shares.length + 1 }, (): Origin[] => []);
  dates.forEach((own, series) => {
    for (let row = inputRows - 1; row + horizon < own.length; row++) {
      const part = partOf(own[row]);
      if (part === partOf(own[row + horizon])) parts[part].push({ series, row });
    }
  });
  return { parts, starts };
}
