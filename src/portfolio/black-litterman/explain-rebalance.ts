import type {
  AlphaAttribution,
  Attribution,
  ExposureAttribution,
} from "../../engine/strategy/attribution.js";
import type { Equilibrium } from "../../market/equilibrium.js";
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
    marketWeights: market.weights,
    prior,
    posterior: prior.map((premium, i) => alphas.reduce((total, { shift }) => total + shift[i], premium)),
    noViewWeights: neutral.map((weight, i) => weight - added * market.weights[i]),
    exposure,
    limitsTilt: weights.map((weight, i) =>
      alphas.reduce((left, { tilt }) => left - tilt[i], weight - market.weights[i]),
    ),
    weights,
    bindingLimits,
    alphas,
  };
}
