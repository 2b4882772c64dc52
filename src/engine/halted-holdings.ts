import type { Account } from "../account/account.js";
import { sum } from "../math/statistics.js";
import type { Targets } from "./strategy/stages.js";

/** Gives each halted holding the weight that it has, and shrinks the other targets if they no longer fit. */
export function keepHalted(targets: Targets, halted: readonly string[], account: Account): Targets {
  const kept = new Map<string, number>();
  let room = 1;
  for (const symbol of halted) {
    const shares = account.quantity(symbol) + account.pending(symbol);
    if (shares === 0 || targets.has(symbol)) continue;
    const weight = (shares * account.price(symbol)) / account.equity;
    kept.set(symbol, weight);
    room -= weight;
  }
  if (kept.size === 0) return targets;
  const total = sum([...targets.values()]);
  const scale = total > Math.max(room, 0) ? Math.max(room, 0) / total : 1;
  for (const [symbol, weight] of targets) kept.set(symbol, weight * scale);
  return kept;
}
