import { quantile } from "./statistics.js";

/** NaN for no values. */
export function median(values: ArrayLike<number>): number {
  return values.length === 0 ? NaN : quantile(Float64Array.from(values).sort(), 0.5);
}

/** The median of the values that are there; null if none is. */
export function medianOrNull(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === "number");
  return known.length > 0 ? median(known) : null;
}
