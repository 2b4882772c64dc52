import { barsBetween } from "../../market/schedule.js";
import type { RunSettings } from "../run.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { InsightBatch } from "./insight-batch.js";
import { InsightBook } from "./insight-book.js";

/** The insights of all of a strategy's alphas. */
export class ActiveInsights {
  /** One for each alpha, in the strategy's order. */
  readonly books: readonly InsightBook[];

  constructor({ alphas, rebalance }: StageSet, { market, barsPerYear }: RunSettings) {
    this.books = alphas.map(
      (alpha) => new InsightBook(alpha, market, barsBetween(alpha.schedule ?? rebalance, barsPerYear)),
    );
  }

  /** Those that are active at a calendar index. */
  on(index: number): InsightBatch[] {
    const batches: InsightBatch[] = [];
    for (const book of this.books) book.collectActive(index, batches);
    return batches;
  }

  /** Ends every insight on the symbol. */
  readonly cancel = (symbol: string): void => {
    for (const book of this.books) book.cancel(symbol);
  };
}
