import type { ColumnContext, PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";
import { newVector } from "../math/linalg/vector.js";

/** The same weight in every symbol of the universe. */
export class EqualWeight implements PortfolioModel {
  readonly keepsHalted = true;

  targets({ slice: { symbols } }: PortfolioContext): Targets {
    const targets = new Map<string, number>();
    for (const symbol of symbols) targets.set(symbol, 1 / symbols.length);
    return targets;
  }

  /** @internal */
  targetsInColumn({ ready: { ids } }: ColumnContext): Float64Array | undefined {
    if (this.targets !== EqualWeight.prototype.targets) return undefined;
    return newVector(ids.length).fill(1 / ids.length);
  }
}
