import { withLinalg } from "../linalg/workspace.js";
import { mean } from "../statistics.js";

/** Σw for the sample covariance of windows that end on the same day, without forming Σ. Missing days count as zeros. */
export function covariancesWithPortfolio(
  windows: readonly Float64Array[],
  days: number,
  weights: Float64Array,
): Float64Array {
  return withLinalg((kernels) => {
    const { at, rows } = kernels.placeWindows(windows, days);
    const [wholeAt, out] = [kernels.allocate(8 * days), kernels.allocate(8 * rows)];
    kernels.run.multiplyTransposed(at, rows, days, kernels.copyIn(weights), wholeAt);
    // Once the portfolio's returns have no mean, an asset's own mean drops out of their covariance.
    const whole = kernels.f64(wholeAt, days);
    const wholeMean = mean(whole);
    for (let day = 0; day < days; day++) whole[day] = (whole[day] - wholeMean) / (days - 1);
    kernels.run.multiply(at, rows, days, wholeAt, out);
    return kernels.copyOut(out, rows);
  });
}
