import type { Ohlcv } from "../../market/period-bars.js";
import { type Matrix, zeros } from "../../math/linalg/matrix.js";
import type { FactorColumn } from "./factors.js";

export function longestLookback(factors: readonly FactorColumn[]): number {
  return Math.max(...factors.map(({ lookbackBars }) => lookbackBars));
}

/** Bars × factors, without the first bars, for which some factor is not ready. */
export function factorTable(bars: Ohlcv, factors: readonly FactorColumn[]): Matrix {
  const skipped = longestLookback(factors);
  const table = zeros(bars.close.length - skipped, factors.length);
  const { rows, columns, data } = table;
  factors.forEach((factor, column) => {
    const values = factor.values(bars, skipped);
    for (let row = 0; row < rows; row++) data[row * columns + column] = values[skipped + row];
  });
  return table;
}
