import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { dot, zeros } from "../linalg/matrix.js";
import { multiplyEntries, newVector } from "../linalg/vector.js";
import { type Linalg, type Placed, withLinalg } from "../linalg/workspace.js";
import { clamp, sum } from "../statistics.js";
import type { Covariance } from "./covariance.js";
import { FactorCovariance } from "./factor-covariance.js";
import { FullCovariance } from "./full-covariance.js";
import { estimateFactors } from "./principal-factors.js";

export type CovarianceMethod = "ledoit-wolf" | "sample" | "exponential" | "factor";

export interface CovarianceOptions {
  /** Default `"ledoit-wolf"`. */
  readonly method?: CovarianceMethod;
  /** For `"exponential"`, and the volatilities of `"factor"`: the age at which a return counts half. Default 63. */
  readonly halfLifeBars?: number;
  /** Multiplies the result: 252 turns daily into annual. Default 1. */
  readonly scale?: number;
}

interface EstimateOptions extends CovarianceOptions {
  /** A quicker way to ‖S‖² for Ledoit-Wolf with more assets than days. It is given the windows before they are centred. */
  readonly findSquaredNorm?: (kernels: Linalg, days: Placed) => number;
}

export const HALF_LIFE_BARS = 63;

export const covarianceMethod: z.ZodType<CovarianceMethod> = z.enum([
  "ledoit-wolf",
  "sample",
  "exponential",
  "factor",
]);

/**
 * The n × n covariance of n windows of T returns each, oldest first.
 *
 * With weights pₜ that sum to 1, and xₜ the returns less their weighted mean, S = Σ pₜxₜxₜᵀ. The sample and
 * exponential estimates are S ÷ (1 − Σ pₜ²), which is unbiased. Ledoit-Wolf shrinks S itself. With more assets
 * than days it keeps each day as a factor, and never forms S, unless that is wanted `inFull`.
 */
export function estimateCovariance(
  returns: readonly Float64Array[],
  { method = "ledoit-wolf", halfLifeBars = HALF_LIFE_BARS, scale = 1, findSquaredNorm }: EstimateOptions = {},
  inFull = method !== "ledoit-wolf" || returns.length <= returns[0]?.length,
): Covariance {
  const n = returns.length;
  if (n === 0) return new FullCovariance(zeros(0, 0));
  const bars = returns[0].length;
  if (bars < 2)
    throw new InputError(`A covariance needs at least 2 returns for each asset, and got ${bars}.`);
  if (method === "factor") return estimateFactors(returns, { halfLifeBars, scale }).covariance;
  // The kernels take days in pairs. An odd number gets one more at the start, which has no weight.
  const length = bars + (bars % 2);

  return withLinalg((kernels) => {
    const { run } = kernels;
    const days = kernels.placeWindows(returns, length);
    const knownNorm = inFull ? undefined : findSquaredNorm?.(kernels, days);
    const roots = rootWeights(bars, length, method === "exponential" ? 0.5 ** (1 / halfLifeBars) : 1);
    const weights = multiplyEntries(roots, roots);
    const meansAt = kernels.allocate(8 * n);
    const squaresAt = kernels.copyIn(newVector(length));
    run.multiply(days.at, n, length, kernels.copyIn(weights), meansAt);
    run.centre(days.at, n, length, meansAt, kernels.copyIn(roots), squaresAt);

    // XXᵀ and XᵀX have the same norm, which is all that the shrinkage needs.
    const products = inFull ? kernels.rowProducts(days) : undefined;
    let kept = 1 / (1 - dot(weights, weights));
    const own = newVector(n);
    if (method === "ledoit-wolf") {
      const trace = sum(kernels.f64(squaresAt, length));
      const squaredNorm =
        knownNorm ?? run.sumOfSquares(products ?? kernels.columnProducts(days), (inFull ? n : length) ** 2);
      const shrinkage = ledoitWolfShrinkage(
        squaredNorm - trace ** 2 / n,
        run.sumOfSquares(squaresAt, length) - squaredNorm / bars,
      );
      kept = 1 - shrinkage;
      own.fill((scale * shrinkage * trace) / n);
    }
    if (products === undefined) {
      run.scale(days.at, n * length, Math.sqrt(scale * kept));
      return FactorCovariance.from(kernels, days, own);
    }
    run.scale(products, n * n, scale * kept);
    return new FullCovariance({ rows: n, columns: n, data: kernels.copyOut(products, n * n) }, own);
  });
}

/** √pₜ for the last `bars` of `length` days, where each day counts `decay` times as much as the next. */
function rootWeights(bars: number, length: number, decay: number): Float64Array {
  const roots = newVector(length);
  const step = Math.sqrt(decay);
  let root = Math.sqrt(decay === 1 ? 1 / bars : (1 - decay) / (1 - decay ** bars));
  for (let t = length - 1; t >= length - bars; t--, root *= step) roots[t] = root;
  return roots;
}

/**
 * The share of (tr S ÷ n)I in the estimate: min(1, b² ÷ d²), where d² = ‖S − (tr S ÷ n)I‖² and
 * b² = Σ‖xₜxₜᵀ − S‖² ÷ T². Ledoit and Wolf (2004), "A well-conditioned estimator for large-dimensional
 * covariance matrices". `distance` is d², and `noise` is b², which equals Σ‖xₜ‖⁴ ÷ T² − ‖S‖² ÷ T.
 */
function ledoitWolfShrinkage(distance: number, noise: number): number {
  return distance > 0 ? clamp(noise / distance, 0, 1) : 1;
}
