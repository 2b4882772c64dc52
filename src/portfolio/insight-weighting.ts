import * as z from "zod";
import { parseOptions } from "../core/options.js";
import type { PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";
import { withinUniverse } from "./within-universe.js";

export interface InsightWeightingOptions {
  /** Holds nothing of a symbol whose insights add up to a short position. Default false. */
  readonly longOnly?: boolean;
}

const shape = { longOnly: z.boolean().default(false) };

/**
 * Gives each insight its `weight`, with the sign of its forecast, and the opposite to its `versus`. One with
 * no weight gets an equal share. Insights on one symbol add up, and all are scaled down to a gross of 1.
 */
export class InsightWeighting implements PortfolioModel {
  readonly keepsHalted = true;
  readonly #longOnly: boolean;

  constructor(options?: InsightWeightingOptions) {
    this.#longOnly = parseOptions("InsightWeighting", shape, options).longOnly;
  }

  targets({ slice, insights, note }: PortfolioContext): Targets {
    const targets = new Map<string, number>();
    const add = (symbol: string, weight: number): unknown =>
      targets.set(symbol, (targets.get(symbol) ?? 0) + weight);
    const usable = withinUniverse(insights, slice.symbols, note);
    for (const { symbol, versus, score, expectedReturn, weight = 1 / usable.length } of usable) {
      const signed = weight * Math.sign(score ?? expectedReturn ?? 0);
      add(symbol, signed);
      if (versus !== undefined) add(versus, -signed);
    }
    let gross = 0;
    targets.forEach((weight, symbol) => {
      if (weight === 0 || (weight < 0 && this.#longOnly)) targets.delete(symbol);
      else gross += Math.abs(weight);
    });
    if (gross > 1) for (const [symbol, weight] of targets) targets.set(symbol, weight / gross);
    return targets;
  }
}
