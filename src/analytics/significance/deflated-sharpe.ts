import { normalCdf, normalQuantile } from "../../math/normal.js";
import type { Moments } from "./moments.js";

const EULER_MASCHERONI = 0.5772156649015329;

/**
 * The expected highest Sharpe ratio of N trials without skill, whose ratios have the deviation σ:
 * σ((1 − γ)Φ⁻¹(1 − 1/N) + γΦ⁻¹(1 − 1/(Ne))). Bailey and López de Prado (2014), The deflated Sharpe ratio.
 */
export function luckiestSharpe(trials: number, deviation: number): number {
  if (trials < 2) return 0;
  const [near, far] = [trials, trials * Math.E].map((odds) => normalQuantile(1 - 1 / odds));
  return deviation * ((1 - EULER_MASCHERONI) * near + EULER_MASCHERONI * far);
}

/**
 * The probability that the true Sharpe ratio is above `hurdle`, given the ratio S of T returns:
 * Φ((S − hurdle)√(T − 1) ÷ √(1 − skewness·S + (kurtosis − 1)S²/4)). Both ratios are daily.
 */
export function probabilisticSharpe(
  sharpe: number,
  hurdle: number,
  days: number,
  { skewness, kurtosis }: Pick<Moments, "skewness" | "kurtosis">,
): number {
  const variance = 1 - skewness * sharpe + ((kurtosis - 1) / 4) * sharpe * sharpe;
  return normalCdf((sharpe - hurdle) * Math.sqrt((days - 1) / variance));
}
