import { longRunSquares } from "../../math/newey-west.js";
import { mean } from "../../math/statistics.js";
import { type ArimaModel, type ArimaOrder, difference, fitArima } from "./arima.js";

/** The 5% point of the KPSS statistic for stationarity around a level. */
const KPSS_LIMIT = 0.463;

/**
 * The statistic of Kwiatkowski, Phillips, Schmidt and Shin (1992): Σ S_t² ÷ (n² s²), where S is the running sum
 * of the deviations from the mean, and s² their long-run variance over ⌈12 (n ÷ 100)^¼⌉ Bartlett-weighted lags.
 */
export function kpss(values: Float64Array): number {
  const centre = mean(values);
  const lags = Math.min(Math.ceil(12 * (values.length / 100) ** 0.25), values.length - 1);
  const longRun = longRunSquares(
    values.map((value) => value - centre),
    lags,
  );
  let running = 0;
  let squares = 0;
  for (const value of values) {
    running += value - centre;
    squares += running ** 2;
  }
  return squares / (values.length * longRun);
}

/** Differences while most of the series fail the KPSS test, then takes the p and q of the lowest BIC. */
export function fitAutoArima(series: readonly Float64Array[], most: ArimaOrder): ArimaModel {
  const isNonStationary = (d: number): boolean =>
    series.filter((values) => kpss(difference(values, d)) > KPSS_LIMIT).length > series.length / 2;
  let d = 0;
  while (d < most.d && isNonStationary(d)) d++;
  const models: ArimaModel[] = [];
  for (let p = 0; p <= most.p; p++) {
    for (let q = 0; q <= most.q; q++) models.push(fitArima(series, { p, d, q }));
  }
  return models.reduce((best, model) => (model.bic < best.bic ? model : best));
}
