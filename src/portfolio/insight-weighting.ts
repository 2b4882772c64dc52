import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import { type InsightBatch, NO_VERSUS } from "../engine/insights/insight-batch.js";
import { readBatches } from "../engine/insights/lazy-insights.js";
import type { PortfolioContext, PortfolioModel, Targets } from "../engine/strategy/stages.js";
import { FreshTargets } from "../engine/targets.js";
import { newVector } from "../math/linalg/vector.js";
import { toTargets } from "./to-targets.js";
import { noteDropped, PositionFinder } from "./within-universe.js";

export interface InsightWeightingOptions {
  /** Holds nothing of a symbol whose insights add up to a short position. Default false. */
  readonly longOnly?: boolean;
  /** How insights with no `weight` share the portfolio: equally, or in proportion to their scores. Default `"equal"`. */
  readonly sizeBy?: "equal" | "score";
}

/** By position in the slice's symbols: the signed weights that insights state, and the signed sizes of the others. */
interface Totals {
  readonly stated: Float64Array;
  readonly shares: Float64Array;
  readonly totalSize: number;
  readonly areStated: boolean;
}

type Setting = Omit<PortfolioContext, "insights">;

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
  /** These are used again at each rebalance. */
  #stated = newVector(0);
  #shares = newVector(0);

  constructor(options?: InsightWeightingOptions) {
    this.#options = parseOptions("InsightWeighting", shape, options);
  }

  targets(context: PortfolioContext): Targets {
    return toTargets(context.slice.symbols, this.#weigh(context, readBatches(context)), new FreshTargets());
  }

  /** @internal */
  targetsInColumn(context: Setting, batches: readonly InsightBatch[]): Float64Array | undefined {
    return this.targets === InsightWeighting.prototype.targets ? this.#weigh(context, batches) : undefined;
  }

  #weigh(context: Setting, batches: readonly InsightBatch[]): Float64Array {
    const { account, note } = context;
    const { stated, shares, totalSize, areStated } = this.#addUp(batches, context);
    const weights = stated;
    const { longOnly } = this.#options;
    let gross = 0;
    for (let i = 0; i < weights.length; i++) {
      weights[i] += shares[i] / (totalSize || 1);
      if (longOnly && weights[i] < 0) weights[i] = 0;
      gross += Math.abs(weights[i]);
    }
    const limit = areStated && account.canBorrow ? account.maxGross : 1;
    if (areStated && gross > 1.001 * limit) {
      note(`the insights' weights were scaled down to a gross exposure of ${limit} (see --leverage)`);
    }
    if (gross > limit) for (let i = 0; i < weights.length; i++) weights[i] = (weights[i] * limit) / gross;
    return weights;
  }

  #addUp(batches: readonly InsightBatch[], { slice: { symbols }, note }: Setting): Totals {
    if (this.#stated.length !== symbols.length) {
      this.#stated = newVector(symbols.length);
      this.#shares = newVector(symbols.length);
    }
    const stated = this.#stated.fill(0);
    const shares = this.#shares.fill(0);
    const isByScore = this.#options.sizeBy === "score";
    let totalSize = 0;
    let areStated = false;
    let dropped = 0;
    for (const batch of batches) {
      const { ids, versus, score, expectedReturn, weight } = batch.columns;
      const names = batch.origin.symbols;
      const positions = new PositionFinder(symbols);
      for (let row = 0; row < ids.length; row++) {
        const long = positions.find(names[ids[row]]);
        const short = versus && versus[row] !== NO_VERSUS ? positions.find(names[versus[row]]) : undefined;
        if (long < 0 || short === -1) {
          dropped++;
          continue;
        }
        const hasScore = score !== undefined && !Number.isNaN(score[row]);
        const hasWeight = weight !== undefined && !Number.isNaN(weight[row]);
        if (isByScore && !hasScore && !hasWeight) refuseUnscored(batch.list()[row]);
        const size = !isByScore ? 1 : hasScore ? Math.abs(score[row]) : 0;
        const signed =
          (hasWeight ? weight[row] : size) * Math.sign(hasScore ? score[row] : (expectedReturn?.[row] ?? 0));
        const totals = hasWeight ? stated : shares;
        totals[long] += signed;
        if (short !== undefined) totals[short] -= signed;
        totalSize += size;
        areStated ||= hasWeight;
      }
    }
    noteDropped(dropped, note);
    return { stated, shares, totalSize, areStated };
  }
}

function refuseUnscored({ alpha, symbol, date }: IssuedInsight): never {
  throw new InputError(
    `On ${date}, ${alpha} gave ${symbol} no score, which InsightWeighting needs with sizeBy: "score". Give a score or a weight.`,
  );
}
