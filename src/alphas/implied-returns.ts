import type { History } from "../engine/history.js";
import { marketWeightsOf } from "../engine/market-weights.js";
import { sampleCovariance } from "../math/statistics.js";

/** `BlackLitterman`'s default window, so that the returns implied here are close to its prior. */
export const COVARIANCE_BARS = 252;

/** The daily returns that the market implies: the risk-free return + δ × cov(symbol, the symbols weighted by cap). */
export function impliedReturns(
  history: History,
  symbols: readonly string[],
  returns: readonly Float64Array[],
  riskAversion: number,
): number[] {
  const { weights } = marketWeightsOf({ symbols, history });
  const days = returns.reduce((least, { length }) => Math.min(least, length), COVARIANCE_BARS);
  const windows = returns.map((series) => series.subarray(-days));
  const market = new Float64Array(days);
  windows.forEach((window, index) => {
    const weight = weights[index];
    for (let day = 0; day < days; day++) market[day] += weight * window[day];
  });
  return windows.map((window) => history.riskFreeReturn + riskAversion * sampleCovariance(window, market));
}
