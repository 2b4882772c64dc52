import type { PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";
import { capWeights } from "../market/market-weights.js";

/** Each symbol in proportion to its point-in-time market cap. */
export class MarketCap implements PortfolioModel {
  readonly keepsHalted = true;

  targets({ slice, note }: PortfolioContext): Targets {
    const { weights, notes } = capWeights(slice.history, slice.symbols);
    for (const [text, symbols] of notes) note(text, symbols);
    return new Map(slice.symbols.map((symbol, i) => [symbol, weights[i]]));
  }
}
