import type { Targets } from "../engine/strategy/stages.js";

/** The weights that are not zero, by symbol, written into an empty map. */
export function toTargets(
  symbols: readonly string[],
  weights: Float64Array,
  targets: Map<string, number> = new Map(),
): Targets {
  for (let i = 0; i < symbols.length; i++) if (weights[i] !== 0) targets.set(symbols[i], weights[i]);
  return targets;
}
