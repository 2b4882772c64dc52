import type { Targets } from "../engine/strategy/stages.js";

/** The weights that are not zero, by symbol. */
export function toTargets(symbols: readonly string[], weights: Float64Array): Targets {
  const targets = new Map<string, number>();
  for (let i = 0; i < symbols.length; i++) if (weights[i] !== 0) targets.set(symbols[i], weights[i]);
  return targets;
}
