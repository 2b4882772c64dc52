import { quantile } from "./statistics.js";

/** NaN for no values. */
export function median(values: ArrayLike<number>): number {
  return values.length === 0 ? NaN : quantile(Float64Array.from(values).sort(), 0.5);
}
