import type { PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";

/** The same weight in every symbol of the universe. */
export class EqualWeight implements PortfolioModel {
  readonly keepsHalted = true;

  targets({ slice: { symbols } }: PortfolioContext): Targets {
    const targets = new Map<string, number>();
    for (const symbol of symbols) targets.set(symbol, 1 / symbols.length);
    return targets;
  }
}
