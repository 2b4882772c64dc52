import type {
  AlphaAttribution,
  Attribution,
  ExposureAttribution,
} from "../../engine/strategy/attribution.js";
import type { Equilibrium } from "../../market/equilibrium.js";
import { addScaled, addVectors, subtractVectors } from "../../math/linalg/vector.js";
import { sum } from "../../math/statistics.js";
import type { Allocation } from "../allocator.js";

export function explainRebalance(
  { date, symbols, market, prior }: Equilibrium,
  { weights, neutral, bindingLimits }: Allocation,
  alphas: readonly AlphaAttribution[],
  exposure: ExposureAttribution | undefined,
): Attribution {
  const added = sum(alphas.map((alpha) => alpha.exposure));
  return {
    date,
    symbols,
    marketWeights: market.weights.slice(),
    prior: prior.slice(),
    posterior: alphas.reduce((total, { shift }) => addVectors(total, shift), prior).slice(),
    noViewWeights: addScaled(neutral, -added, market.weights).slice(),
    exposure,
    limitsTilt: alphas
      .reduce((left, { tilt }) => subtractVectors(left, tilt), subtractVectors(weights, market.weights))
      .slice(),
    weights,
    bindingLimits,
    alphas,
  };
}
