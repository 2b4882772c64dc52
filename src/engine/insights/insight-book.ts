import { InputError } from "../../core/errors.js";
import type { Market } from "../../data/market.js";
import { SymbolTable } from "../../market/symbol-table.js";
import { newIntegers } from "../../math/linalg/vector.js";
import type { AlphaModel } from "../strategy/stages.js";
import type { Insight, Scores } from "./insight.js";
import { InsightBatch, type InsightColumns, NO_VERSUS, writeNumbers, writeVersus } from "./insight-batch.js";
import { insightFault } from "./insight-fault.js";

const NO_ROW = -1;

/** One alpha's active insights. */
export class InsightBook {
  readonly #alpha: AlphaModel;
  readonly #market: Market;
  readonly #ids: SymbolTable;
  readonly #updateBars: number;
  /** Oldest first. */
  #batches: InsightBatch[] = [];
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

  /** Checks and takes in what an update on `symbols` returned, and returns it as issued. */
  update(insights: readonly Insight[], symbols: readonly string[], index: number): InsightBatch {
    if (!Array.isArray(insights)) {
      throw new InputError(
        `${this.#origin(index)} returned ${insights} from update(), not an array of insights.`,
      );
    }
    const columns: InsightColumns = { ids: new Int32Array(insights.length) };
    for (let row = 0; row < insights.length; row++) this.#enter(insights[row], columns, row, index);
    const isRepeated = this.#markRows(columns);
    // An alpha that only picks symbols, and rates all its picks alike, has passed over the rest.
    const neutralIds = picksOnly(columns) ? this.#listPassedOver(symbols) : undefined;
    const batch = this.#stamp(columns, neutralIds, index);
    return this.#admit(isRepeated ? batch.filter((row) => this.#findRow(columns, row) === row) : batch);
  }

  /** The same for a score for each of `symbols`. */
  updateScores({ scores, horizonBars }: Scores, symbols: readonly string[], index: number): InsightBatch {
    const all = this.#ids.requireAll(symbols);
    const ids = newIntegers(all.length);
    let views = 0;
    let neutral = ids.length;
    // Views fill `ids` from the front and zeros from the back. Writing both ends each time spares a branch.
    for (let i = 0; i < all.length; i++) {
      const score = scores[i];
      ids[views] = all[i];
      ids[neutral - 1] = all[i];
      scores[views] = score;
      views += +(Math.abs(score) > 0);
      neutral -= +(score === 0);
    }
    const columns: InsightColumns = { ids: ids.subarray(0, views), score: scores.subarray(0, views) };
    if (horizonBars !== undefined) {
      columns.horizonBars = new Float64Array(views).fill(horizonBars);
      this.#markRows(columns);
    }
    return this.#admit(this.#stamp(columns, ids.subarray(neutral), index));
  }

  collectActive(index: number, into: InsightBatch[]): void {
    for (const batch of this.#batches) {
      const { horizonBars } = batch.columns;
      into.push(
        horizonBars ? batch.filter((row) => !(batch.origin.index + horizonBars[row] <= index)) : batch,
      );
    }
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

  #listPassedOver(symbols: readonly string[]): Int32Array {
    const ids = this.#ids.requireAll(symbols).slice();
    let count = 0;
    for (let i = 0; i < ids.length; i++) if (this.#rows[ids[i]] === NO_ROW) ids[count++] = ids[i];
    return ids.subarray(0, count);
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

  #stamp(columns: InsightColumns, neutralIds: Int32Array | undefined, index: number): InsightBatch {
    const { name: alpha, calibrate = true } = this.#alpha;
    const { dates, symbols } = this.#market;
    const origin = {
      alpha,
      date: dates[index],
      index,
      symbols,
      calibrate,
      updateBars: this.#updateBars,
      neutralIds,
    };
    return new InsightBatch(origin, columns);
  }

  /** An earlier insight stays if it has a horizon that has not passed, and no new one replaces it. */
  #admit(fresh: InsightBatch): InsightBatch {
    const kept: InsightBatch[] = [];
    for (const batch of this.#batches) {
      const { columns, origin } = batch;
      const { horizonBars } = columns;
      if (!horizonBars) continue;
      const age = fresh.origin.index - origin.index;
      const rest = batch.filter((row) => horizonBars[row] > age && this.#findRow(columns, row) === NO_ROW);
      if (rest.length > 0) kept.push(rest);
    }
    kept.push(fresh);
    this.#batches = kept;
    return fresh;
  }

  #id(symbol: string, index: number): number {
    return this.#ids.find(symbol) ?? this.#ids.require(symbol, `${this.#origin(index)} gave an insight on`);
  }

  #origin(index: number): string {
    return `On ${this.#market.dates[index]}, the alpha "${this.#alpha.name}"`;
  }
}

function picksOnly({ versus, score, expectedReturn }: InsightColumns): boolean {
  const forecasts = score ?? expectedReturn;
  return !versus && forecasts !== undefined && forecasts.every((forecast) => forecast === forecasts[0]);
}
