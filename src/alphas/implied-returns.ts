import type { History } from "../engine/history.js";
import { sampleCovariance, sum } from "../math/statistics.js";

/** `BlackLitterman`'s default window, so that the returns implied here are close to its prior. */
export const COVARIANCE_BARS = 252;

/**
 * The daily excess returns that the market implies, δ × cov(symbol, market), where the market is the symbols
 * weighted by cap. A symbol without a cap takes the smallest, and where none has one the weights are equal.
 */
export function impliedReturns(
  history: History,
  symbols: readonly string[],
  returns: readonly Float64Array[],
  riskAversion: number,
): number[] {
  const known = symbols.map((symbol) => history.marketCap(symbol));
  const smallest = known.reduce((least: number, cap) => Math.min(least, cap ?? Infinity), Infinity);
  const caps = known.map((cap) => cap ?? (smallest === Infinity ? 1 : smallest));
  const total = sum(caps);
  const days = returns.reduce((least, { length }) => Math.min(least, length), COVARIANCE_BARS);
  const windows = returns.map((series) => series.subarray(-days));
  const market = new Float64Array(days);
  windows.forEach((window, index) => {
    const weight = caps[index] / total;
    for (let day = 0; day < days; day++) market[day] += weight * window[day];
  });
  return windows.map((window) => riskAversion * sampleCovariance(window, market));
}
