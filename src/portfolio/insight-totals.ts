import { InputError } from "../core/errors.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import { type InsightBatch, NO_VERSUS } from "../engine/insights/insight-batch.js";
import { newVector } from "../math/linalg/vector.js";

/** Insights added up into the sizes of positions. Both columns are by position among the symbols. */
export class InsightTotals {
  /** The signed weights that insights state, and the signed sizes of the others. */
  readonly stated: Float64Array;
  readonly shares: Float64Array;
  size = 0;
  areStated = false;
  dropped = 0;

  constructor(
    count: number,
    readonly isByScore: boolean,
  ) {
    this.stated = newVector(count);
    this.shares = newVector(count);
  }

  clear(): this {
    this.stated.fill(0);
    this.shares.fill(0);
    this.size = this.dropped = 0;
    this.areStated = false;
    return this;
  }

  /** Takes a score for each of the symbols, which is 0 or NaN for no view. */
  addScores(scores: Float64Array): void {
    const { shares, isByScore } = this;
    let { size } = this;
    for (let i = 0; i < scores.length; i++) {
      const score = scores[i];
      if (Number.isNaN(score)) continue;
      const signed = isByScore ? score : +(score > 0) - +(score < 0);
      shares[i] += signed;
      size += Math.abs(signed);
    }
    this.size = size;
  }

  /** `positions` is by the batch's ids, with −1 for a symbol that is left out. */
  addRows(batch: InsightBatch, positions: Int32Array): void {
    const { stated, shares, isByScore } = this;
    const { ids, versus, score, expectedReturn, weight } = batch.columns;
    for (let row = 0; row < ids.length; row++) {
      const long = positions[ids[row]];
      const short = versus && versus[row] !== NO_VERSUS ? positions[versus[row]] : undefined;
      if (long < 0 || short === -1) {
        this.dropped++;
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
      this.size += size;
      this.areStated ||= hasWeight;
    }
  }
}

function refuseUnscored({ alpha, symbol, date }: IssuedInsight): never {
  throw new InputError(
    `On ${date}, ${alpha} gave ${symbol} no score, which InsightWeighting needs with sizeBy: "score". Give a score or a weight.`,
  );
}
