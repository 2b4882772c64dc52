import * as z from "zod";
import { InputError } from "./errors.js";
import { withLinalg } from "./linalg.js";
import type { Matrix } from "./matrix.js";
import { dot } from "./matrix.js";
import { sum } from "./statistics.js";

export type CovarianceMethod = "ledoit-wolf" | "sample" | "exponential";

export interface CovarianceOptions {
  /** Default `"ledoit-wolf"`. */
  readonly method?: CovarianceMethod;
  /** For `"exponential"`: the age at which a return counts half. Default 63. */
  readonly halfLifeBars?: number;
  /** Multiplies the result: 252 turns daily into annual. Default 1. */
  readonly scale?: number;
}

export const covarianceMethod: z.ZodType<CovarianceMethod> = z.enum(["ledoit-wolf", "sample", "exponential"]);

/**
 * The n × n covariance of n windows of T returns each, oldest first.
 *
 * With weights pₜ that sum to 1, and xₜ the returns less their weighted mean, S = Σ pₜxₜxₜᵀ. The sample and
 * exponential estimates are S ÷ (1 − Σ pₜ²), which is unbiased. Ledoit-Wolf shrinks S itself.
 */
export function estimateCovariance(
  returns: readonly Float64Array[],
  { method = "ledoit-wolf", halfLifeBars = 63, scale = 1 }: CovarianceOptions = {},
): Matrix {
  const n = returns.length;
  if (n === 0) return { rows: 0, columns: 0, data: new Float64Array(0) };
  const bars = returns[0].length;
  if (bars < 2)
    throw new InputError(`A covariance needs at least 2 returns for each asset, and got ${bars}.`);
  const length = bars + (bars % 2);

  return withLinalg((kernels) => {
    const { run } = kernels;
    const stride = 8 * length;
    const weightsAt = kernels.allocate((3 + n) * stride);
    const rootsAt = weightsAt + stride;
    const squaresAt = rootsAt + stride;
    const rowsAt = squaresAt + stride;
    const out = kernels.allocate(8 * n * n);
    const memory = kernels.f64(weightsAt, (3 + n) * length).fill(0, 0, 3 * length);
    const weights = memory.subarray(0, bars);
    writeWeights(weights, method === "exponential" ? 0.5 ** (1 / halfLifeBars) : 1);
    for (let t = 0; t < bars; t++) memory[length + t] = Math.sqrt(weights[t]);
    for (let i = 0; i < n; i++) {
      memory[(4 + i) * length - 1] = 0;
      memory.set(returns[i], (3 + i) * length);
      run.centre(rowsAt + i * stride, length, weightsAt, rootsAt, squaresAt);
    }
    run.gram(rowsAt, n, length, out);

    const data = kernels.f64(out, n * n);
    if (method === "ledoit-wolf") {
      const squares = kernels.f64(squaresAt, bars);
      const shrinkage = ledoitWolfShrinkage(n, squares, run.sumOfSquares(out, n * n));
      const target = (scale * shrinkage * sum(squares)) / n;
      run.scale(out, n * n, scale * (1 - shrinkage));
      for (let i = 0; i < n; i++) data[i * n + i] += target;
    } else {
      run.scale(out, n * n, scale / (1 - dot(weights, weights)));
    }
    return { rows: n, columns: n, data: kernels.copyOut(out, n * n) };
  });
}

function writeWeights(weights: Float64Array, decay: number): void {
  for (let t = weights.length - 1, weight = 1; t >= 0; t--, weight *= decay) weights[t] = weight;
  const total = sum(weights);
  for (let t = 0; t < weights.length; t++) weights[t] /= total;
}

/**
 * The share of (tr S ÷ n)I in the estimate: min(1, b² ÷ d²), where d² = ‖S − (tr S ÷ n)I‖² and
 * b² = Σ‖xₜxₜᵀ − S‖² ÷ T². Ledoit and Wolf (2004), "A well-conditioned estimator for large-dimensional
 * covariance matrices". `squares` holds ‖xₜ‖² ÷ T, and `squaredNorm` is ‖S‖².
 */
function ledoitWolfShrinkage(n: number, squares: Float64Array, squaredNorm: number): number {
  const distance = squaredNorm - sum(squares) ** 2 / n;
  const noise = Math.max(dot(squares, squares) - squaredNorm / squares.length, 0);
  return noise < distance ? noise / distance : 1;
}
