import { sum } from "../math/statistics.js";

/** pᵢ = exp(xᵢ) ÷ Σ exp(xⱼ). */
export function softmax(logits: readonly number[]): number[] {
  const largest = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - largest));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
