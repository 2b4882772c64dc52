import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import type { PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";
import { sum } from "../math/statistics.js";

const shape = { weights: z.record(z.string(), z.number()) };

/** Restores the given weights at each rebalance. What they leave over, and a symbol not yet listed, is cash. */
export class FixedWeights implements PortfolioModel {
  readonly #weights: Targets;

  /** As in `new FixedWeights({ SPY: 0.6, TLT: 0.4 })`. A negative weight is a short position. */
  constructor(weights: Readonly<Record<string, number>> | Targets) {
    const given: Readonly<Record<string, number>> =
      weights instanceof Map ? Object.fromEntries(weights) : weights;
    parseOptions("FixedWeights", shape, { weights: given });
    this.#weights = new Map(Object.entries(given).sort(([a], [b]) => (a < b ? -1 : 1)));
    const total = sum([...this.#weights.values()]);
    if (total > 10) {
      throw new InputError(`FixedWeights add up to ${total}. Write 60% as 0.6.`);
    }
  }

  targets({ slice: { history } }: PortfolioContext): Targets {
    const targets = new Map<string, number>();
    this.#weights.forEach((weight, symbol) => {
      if (!Number.isNaN(history.trailingReturn(symbol, 0))) targets.set(symbol, weight);
    });
    return targets;
  }
}
