import type { History } from "../../market/history.js";
import { type Matrix, zeros } from "../../math/linalg/matrix.js";
import type { FactorReader } from "../custom-factor.js";
import type { FactorColumn } from "./factors.js";

export function toFactorColumn({ name, target, warmUpBars, read }: FactorReader): FactorColumn {
  return {
    name,
    target,
    lookbackBars: Math.max(warmUpBars - 1, 0),
    values({ close }, first, history, symbol): Float64Array {
      const values = new Float64Array(close.length);
      values.set(read(history, symbol, close.length - first), first);
      return values;
    },
  };
}

export function longestLookback(factors: readonly FactorColumn[]): number {
  return Math.max(...factors.map(({ lookbackBars }) => lookbackBars));
}

/** The symbol's last `count` bars × factors, without the first bars, for which some factor is not ready. */
export function factorTable(
  history: History,
  symbol: string,
  count: number,
  factors: readonly FactorColumn[],
): Matrix {
  const bars = history.ohlcv(symbol, count);
  const skipped = longestLookback(factors);
  const table = zeros(bars.close.length - skipped, factors.length);
  const { rows, columns, data } = table;
  factors.forEach((factor, column) => {
    const values = factor.values(bars, skipped, history, symbol);
    for (let row = 0; row < rows; row++) data[row * columns + column] = values[skipped + row];
  });
  return table;
}
