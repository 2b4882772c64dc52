import { type Account, committedWeight } from "../account/account.js";
import { sum } from "../math/statistics.js";
import type { Targets } from "./strategy/stages.js";

/** Gives each halted holding the weight that it has, and shrinks the other targets if they no longer fit. */
export function keepHalted(targets: Targets, halted: readonly string[], account: Account): Targets {
  const kept = new Map<string, number>();
  for (const symbol of halted) {
    const weight = committedWeight(account, symbol);
    if (weight !== 0 && !targets.has(symbol)) kept.set(symbol, weight);
  }
  if (kept.size === 0) return targets;
  const [given, held] = [[...targets.values()], [...kept.values()]];
  const scale = Math.min(
    findScale(sum(given), sum(held), 1),
    findScale(sum(given.map(Math.abs)), sum(held.map(Math.abs)), account.maxGross),
  );
  for (const [symbol, weight] of targets) kept.set(symbol, weight * scale);
  return kept;
}

/** Targets that were past the limit to begin with stay as far past it, so that they are not trimmed in silence. */
function findScale(total: number, held: number, limit: number): number {
  const room = Math.max(Math.max(limit, total) - held, 0);
  return total > room ? room / total : 1;
}
