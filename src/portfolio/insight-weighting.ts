import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import type { PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";
import { sum } from "../math/statistics.js";
import { withinUniverse } from "./within-universe.js";

export interface InsightWeightingOptions {
  /** Holds nothing of a symbol whose insights add up to a short position. Default false. */
  readonly longOnly?: boolean;
  /** How insights with no `weight` share the portfolio: equally, or in proportion to their scores. Default `"equal"`. */
  readonly sizeBy?: "equal" | "score";
}

const shape = {
  longOnly: z.boolean().default(false),
  sizeBy: z.enum(["equal", "score"], 'must be "equal" or "score"').default("equal"),
};

/**
 * Gives each insight its `weight`, or else its share, with the sign of its forecast, and the opposite to its `versus`.
 * Insights on one symbol add up. All are scaled down to a gross of 1, or stated weights to the run's leverage.
 */
export class InsightWeighting implements PortfolioModel {
  readonly keepsHalted = true;
  readonly #options: Required<InsightWeightingOptions>;

  constructor(options?: InsightWeightingOptions) {
    this.#options = parseOptions("InsightWeighting", shape, options);
  }

  targets({ slice, insights, account, note }: PortfolioContext): Targets {
    const { longOnly, sizeBy } = this.#options;
    const targets = new Map<string, number>();
    const add = (symbol: string, weight: number): unknown =>
      targets.set(symbol, (targets.get(symbol) ?? 0) + weight);
    const usable = withinUniverse(insights, slice.symbols, note);
    const sizes = usable.map((insight) => (sizeBy === "score" ? measureScore(insight) : 1));
    const total = sum(sizes) || 1;
    usable.forEach(({ symbol, versus, score, expectedReturn, weight }, i) => {
      const signed = (weight ?? sizes[i] / total) * Math.sign(score ?? expectedReturn ?? 0);
      add(symbol, signed);
      if (versus !== undefined) add(versus, -signed);
    });
    let gross = 0;
    targets.forEach((weight, symbol) => {
      if (weight === 0 || (weight < 0 && longOnly)) targets.delete(symbol);
      else gross += Math.abs(weight);
    });
    if (gross <= 1) return targets;
    const areStated = usable.some(({ weight }) => weight !== undefined);
    const limit = areStated && account.canBorrow ? account.maxGross : 1;
    if (gross <= limit) return targets;
    if (areStated && gross > 1.001 * limit) {
      note(`the insights' weights were scaled down to a gross exposure of ${limit} (see --leverage)`);
    }
    for (const [symbol, weight] of targets) targets.set(symbol, (weight * limit) / gross);
    return targets;
  }
}

function measureScore({ score, weight, alpha, symbol, date }: IssuedInsight): number {
  if (score !== undefined || weight !== undefined) return Math.abs(score ?? 0);
  throw new InputError(
    `On ${date}, ${alpha} gave ${symbol} no score, which InsightWeighting needs with sizeBy: "score". Give a score or a weight.`,
  );
}
