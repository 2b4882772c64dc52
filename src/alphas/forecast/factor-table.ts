import type { History } from "../../market/history.js";
import type { Matrix } from "../../math/linalg/matrix.js";
import { newVector } from "../../math/linalg/vector.js";
import type { FactorReader } from "../custom-factor.js";
import type { FactorColumn } from "./factors.js";

export function toFactorColumn({ name, target, warmUpBars, read }: FactorReader): FactorColumn {
  return {
    name,
    target,
    lookbackBars: Math.max(warmUpBars - 1, 0),
    write: (out, { first, history, symbol }) => out.set(read(history, symbol, out.length - first), first),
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
  const [rows, columns] = [bars.close.length - skipped, factors.length];
  const data = newVector(rows * columns);
  const values = newVector(bars.close.length);
  const source = { bars, first: skipped, spare: newVector(values.length), history, symbol };
  factors.forEach((factor, column) => {
    factor.write(values, source);
    for (let row = 0; row < rows; row++) data[row * columns + column] = values[skipped + row];
  });
  return { rows, columns, data };
}
