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
  on(index: number): readonly InsightBatch[] {
    const { books } = this;
    let batches: readonly InsightBatch[] = books.length > 0 ? books[0].listActive(index) : [];
    for (let i = 1; i < books.length; i++) batches = batches.concat(books[i].listActive(index));
    return batches;
  }

  /** Ends every insight on the symbol. */
  readonly cancel = (symbol: string): void => {
    for (const book of this.books) book.cancel(symbol);
  };
}
