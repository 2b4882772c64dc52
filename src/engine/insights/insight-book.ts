import { InputError } from "../../core/errors.js";
import type { Market } from "../../data/market.js";
import { SymbolTable } from "../../market/symbol-table.js";
import { lasting } from "../../math/linalg/vector.js";
import type { AlphaModel } from "../strategy/stages.js";
import type { Insight, Scores } from "./insight.js";
import {
  type BatchOrigin,
  InsightBatch,
  type InsightColumns,
  NO_VERSUS,
  packScores,
  writeNumbers,
  writeVersus,
} from "./insight-batch.js";
import { insightFault } from "./insight-fault.js";

const NO_ROW = -1;

/** One alpha's active insights. */
export class InsightBook {
  readonly #alpha: AlphaModel;
  readonly #market: Market;
  readonly #ids: SymbolTable;
  readonly #updateBars: number;
  /** Oldest first. */
  #batches: readonly InsightBatch[] = [];
  /** The last row of the latest update that is about a symbol, by its id, and about a pair. */
  readonly #rows: Int32Array;
  readonly #pairRows = new Map<number, number>();

  constructor(alpha: AlphaModel, market: Market, updateBars: number) {
    this.#alpha = alpha;
    this.#market = market;
    this.#ids = SymbolTable.of(market);
    this.#updateBars = updateBars;
    this.#rows = new Int32Array(market.symbols.length);
  }

  /** Checks and takes in what an update on these symbols returned, and returns it as issued. */
  update(insights: readonly Insight[], askedIds: Int32Array, index: number): InsightBatch {
    if (!Array.isArray(insights)) {
      throw new InputError(
        `${this.#origin(index)} returned ${insights} from update(), not an array of insights.`,
      );
    }
    const columns: InsightColumns = { ids: lasting.integers(insights.length) };
    for (let row = 0; row < insights.length; row++) this.#enter(insights[row], columns, row, index);
    const isRepeated = this.#markRows(columns);
    const batch = new InsightBatch(this.#stamp(askedIds, index), columns);
    return this.#admit(isRepeated ? batch.filter((row) => this.#findRow(columns, row) === row) : batch);
  }

  /** The same for a score for each of the symbols. */
  updateScores({ scores, horizonBars }: Scores, askedIds: Int32Array, index: number): InsightBatch {
    const columns = horizonBars === undefined ? undefined : packScores(scores, askedIds);
    if (columns) {
      columns.horizonBars = lasting.vector(columns.ids.length).fill(horizonBars as number);
      this.#markRows(columns);
    }
    return this.#admit(new InsightBatch(this.#stamp(askedIds, index), columns, scores));
  }

  /** Those that are active at a calendar index, oldest first. */
  listActive(index: number): readonly InsightBatch[] {
    const batches = this.#batches;
    if (batches.length === 1 && !batches[0].horizons) return batches;
    return batches.map((batch) => {
      const { horizons } = batch;
      return horizons ? batch.filter((row) => !(batch.origin.index + horizons[row] <= index)) : batch;
    });
  }

  cancel(symbol: string): void {
    const id = this.#ids.find(symbol);
    this.#batches = this.#batches.map((batch) => {
      const { ids, versus } = batch.columns;
      return batch.filter((row) => ids[row] !== id && (versus?.[row] ?? NO_VERSUS) !== id);
    });
  }

  #enter(given: Insight, columns: InsightColumns, row: number, index: number): void {
    if (typeof given?.symbol !== "string") {
      throw new InputError(
        `${this.#origin(index)} gave an insight with no symbol: ${JSON.stringify(given)}.`,
      );
    }
    const { symbol, versus } = given;
    columns.ids[row] = this.#id(symbol, index);
    if (versus !== undefined) writeVersus(columns, row, this.#id(versus, index));
    const fault = insightFault(given);
    if (fault) throw new InputError(`${this.#origin(index)} gave an insight on ${symbol} that ${fault}.`);
    writeNumbers(columns, row, given);
  }

  /** Notes what the rows are about, and says whether two are about the same. */
  #markRows(columns: InsightColumns): boolean {
    const { ids, versus } = columns;
    const rows = this.#rows.fill(NO_ROW);
    if (this.#pairRows.size > 0) this.#pairRows.clear();
    let isRepeated = false;
    for (let row = 0; row < ids.length; row++) {
      if (this.#findRow(columns, row) !== NO_ROW) isRepeated = true;
      if (!versus || versus[row] === NO_VERSUS) rows[ids[row]] = row;
      else this.#pairRows.set(ids[row] * rows.length + versus[row], row);
    }
    return isRepeated;
  }

  /** The row of the latest update that is about the same as this one. */
  #findRow({ ids, versus }: InsightColumns, row: number): number {
    if (!versus || versus[row] === NO_VERSUS) return this.#rows[ids[row]];
    return this.#pairRows.get(ids[row] * this.#rows.length + versus[row]) ?? NO_ROW;
  }

  #stamp(askedIds: Int32Array, index: number): BatchOrigin {
    const { name: alpha, calibrate = true } = this.#alpha;
    const { dates, symbols } = this.#market;
    return { alpha, date: dates[index], index, symbols, calibrate, updateBars: this.#updateBars, askedIds };
  }

  /** An earlier insight stays if it has a horizon that has not passed, and no new one replaces it. */
  #admit(fresh: InsightBatch): InsightBatch {
    const earlier = this.#batches;
    const batches = [fresh];
    for (let i = earlier.length - 1; i >= 0; i--) {
      if (earlier[i].horizons) batches.unshift(...this.#listLasting(earlier[i], fresh.origin.index));
    }
    this.#batches = batches;
    return fresh;
  }

  #listLasting(batch: InsightBatch, index: number): InsightBatch[] {
    const { columns, origin, horizons = [] } = batch;
    const age = index - origin.index;
    const rest = batch.filter((row) => horizons[row] > age && this.#findRow(columns, row) === NO_ROW);
    return rest.length > 0 ? [rest] : [];
  }

  #id(symbol: string, index: number): number {
    return this.#ids.find(symbol) ?? this.#ids.require(symbol, `${this.#origin(index)} gave an insight on`);
  }

  #origin(index: number): string {
    return `On ${this.#market.dates[index]}, the alpha "${this.#alpha.name}"`;
  }
}
