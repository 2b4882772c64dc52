import { countUpTo, deviation, mean, quantile } from "../math/statistics.js";
import { findDrawdowns } from "./drawdowns.js";

/** Fractions, annual unless the name says otherwise. An undefined figure is `null`. */
export interface Performance {
  readonly totalReturn: number | null;
  readonly cagr: number | null;
  /** The mean daily return × bars a year. */
  readonly annualReturn: number | null;
  readonly volatility: number | null;
  readonly sharpe: number | null;
  readonly sortino: number | null;
  readonly calmar: number | null;
  /** Zero or negative. The initial cash is the first peak. */
  readonly maxDrawdown: number | null;
  /** From that drawdown's peak to its recovery, or to the end of the run. */
  readonly maxDrawdownBars: number | null;
  /** The 5% quantile of the daily returns. Like the drawdown, a loss is negative. */
  readonly valueAtRisk: number | null;
  /** The mean of the daily returns up to that quantile. */
  readonly expectedShortfall: number | null;
  /** The mean of equity ÷ initial cash. */
  readonly averageNetValue: number | null;
}

/** A deviation of daily returns below this is rounding, as in an account that only earns interest. */
const NOISE = 1e-12;
const TAIL = 0.05;

export function finiteOrNull(value: number): number | null {
  return Number.isFinite(value) ? value + 0 : null;
}

/** `null` where the risk is only rounding. */
export function ratio(numerator: number, risk: number): number | null {
  return risk > NOISE ? finiteOrNull(numerator / risk) : null;
}

/** One fewer than there are levels. */
export function simpleReturns(levels: ArrayLike<number>): Float64Array {
  const returns = new Float64Array(Math.max(levels.length - 1, 0));
  for (let i = 0; i < returns.length; i++) returns[i] = levels[i + 1] / levels[i] - 1;
  return returns;
}

/** Daily returns less the daily risk-free rate. `riskFreeRates` are annual, and start on the first level's day. */
export function excessReturns(
  returns: Float64Array,
  riskFreeRates: ArrayLike<number>,
  barsPerYear: number,
): Float64Array {
  const excess = new Float64Array(returns.length);
  for (let i = 0; i < returns.length; i++) excess[i] = returns[i] - riskFreeRates[i] / barsPerYear;
  return excess;
}

/** The returns with those below `bound` sorted and first, or all sorted if those are too few to hold the tail. */
function sortTail(returns: Float64Array, bound: number): Float64Array {
  const sorted = new Float64Array(returns.length).fill(Infinity);
  let count = 0;
  for (let i = 0; i < returns.length; i++) if (returns[i] < bound) sorted[count++] = returns[i];
  if (count < TAIL * returns.length + 2) return returns.toSorted();
  sorted.subarray(0, count).sort();
  return sorted;
}

/** The figures of any daily equity curve. `riskFreeRates` has an annual rate for each of its days. */
export function performanceOf(
  equity: ArrayLike<number>,
  riskFreeRates: ArrayLike<number> = new Float64Array(equity.length),
  barsPerYear = 252,
): Performance {
  const returns = simpleReturns(equity);
  const excess = excessReturns(returns, riskFreeRates, barsPerYear);
  const root = Math.sqrt(barsPerYear);
  const growth = equity[equity.length - 1] / equity[0];
  const cagr = returns.length === 0 ? Number.NaN : Math.max(growth, 0) ** (barsPerYear / returns.length) - 1;
  let shortfall = 0;
  for (let i = 0; i < excess.length; i++) if (excess[i] < 0) shortfall += excess[i] ** 2;
  const { depth, bars } = findDrawdowns(equity)[0] ?? { depth: 0, bars: 0 };
  const [average, spread] = [mean(returns), deviation(returns)];
  const sorted = sortTail(returns, average - spread);
  const valueAtRisk = quantile(sorted, TAIL);
  return {
    totalReturn: finiteOrNull(growth - 1),
    cagr: finiteOrNull(cagr),
    annualReturn: finiteOrNull(average * barsPerYear),
    volatility: finiteOrNull(spread * root),
    sharpe: ratio(mean(excess) * root, deviation(excess)),
    sortino: ratio(mean(excess) * root, Math.sqrt(shortfall / excess.length)),
    calmar: ratio(cagr, -depth),
    maxDrawdown: finiteOrNull(depth),
    maxDrawdownBars: bars,
    valueAtRisk: finiteOrNull(valueAtRisk),
    expectedShortfall: finiteOrNull(mean(sorted.subarray(0, countUpTo(sorted, valueAtRisk)))),
    averageNetValue: finiteOrNull(mean(equity) / equity[0]),
  };
}
