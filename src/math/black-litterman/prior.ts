import type { Covariance } from "../covariance/covariance.js";
import { scaleVector } from "../linalg/vector.js";

/** The default δ, which is He and Litterman's. */
export const RISK_AVERSION = 2.5;

/** π = δΣw: the excess returns at which the market portfolio w is optimal. */
export function impliedReturns(
  covariance: Covariance,
  marketWeights: Float64Array,
  riskAversion: number,
): Float64Array {
  return scaleVector(covariance.times(marketWeights), riskAversion);
}
