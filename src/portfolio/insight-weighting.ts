import * as z from "zod";
import { parseOptions } from "../core/options.js";
import { readBatches } from "../engine/insights/lazy-insights.js";
import type { ColumnContext, PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";
import { InsightTotals } from "./insight-totals.js";
import { toTargets } from "./to-targets.js";
import { noteDropped } from "./within-universe.js";

export interface InsightWeightingOptions {
  /** Holds nothing of a symbol whose insights add up to a short position. Default false. */
  readonly longOnly?: boolean;
  /** How insights with no `weight` share the portfolio: equally, or in proportion to their scores. Default `"equal"`. */
  readonly sizeBy?: "equal" | "score";
}

/** Equal shares may add up to this much by errors of floating point. */
const ROUNDING = 1 + 1e-12;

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
  /** They are used again at each rebalance. */
  #totals: InsightTotals | undefined;

  constructor(options?: InsightWeightingOptions) {
    this.#options = parseOptions("InsightWeighting", shape, options);
  }

  targets(context: PortfolioContext): Targets {
    const { symbols } = context.slice;
    const totals = this.#start(symbols.length);
    const positions = new Map(symbols.map((symbol, position) => [symbol, position]));
    for (const batch of readBatches(context)) {
      totals.addRows(
        batch,
        new Int32Array(batch.origin.symbols.map((symbol) => positions.get(symbol) ?? -1)),
      );
    }
    return toTargets(symbols, this.#weigh(totals, context));
  }

  /** @internal */
  targetsInColumn(context: ColumnContext): Float64Array | undefined {
    if (this.targets !== InsightWeighting.prototype.targets) return undefined;
    const { ready, batches } = context;
    const totals = this.#start(ready.ids.length);
    for (let i = 0; i < batches.length; i++) {
      const { scores, origin } = batches[i];
      if (scores && origin.askedIds === ready.ids) totals.addScores(scores);
      else totals.addRows(batches[i], ready.positions);
    }
    return this.#weigh(totals, context);
  }

  #start(count: number): InsightTotals {
    if (this.#totals?.shares.length === count) return this.#totals.clear();
    this.#totals = new InsightTotals(count, this.#options.sizeBy === "score");
    return this.#totals;
  }

  #weigh(totals: InsightTotals, { account, note }: Pick<PortfolioContext, "account" | "note">): Float64Array {
    const { stated: weights, shares, areStated } = totals;
    const unit = 1 / (totals.size || 1);
    const { longOnly } = this.#options;
    noteDropped(totals.dropped, note);
    let gross = 0;
    for (let i = 0; i < weights.length; i++) {
      let weight = weights[i] + shares[i] * unit;
      if (longOnly && weight < 0) weight = 0;
      weights[i] = weight;
      gross += Math.abs(weight);
    }
    const limit = areStated && account.canBorrow ? account.maxGross : 1;
    if (areStated && gross > 1.001 * limit) {
      note(`the insights' weights were scaled down to a gross exposure of ${limit} (see --leverage)`);
    }
    if (gross > limit * ROUNDING)
      for (let i = 0; i < weights.length; i++) weights[i] = (weights[i] * limit) / gross;
    return weights;
  }
}
