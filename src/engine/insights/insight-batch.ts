import { lasting } from "../../math/linalg/vector.js";
import type { IssuedInsight } from "./insight.js";

type NumberField = "score" | "expectedReturn" | "confidence" | "stdev" | "weight" | "horizonBars";
export const NO_VERSUS = -1;

/** A row for each insight. A field that none of them states has no column, and one that some leave out is NaN there. */
export interface InsightColumns extends Partial<Record<NumberField, Float64Array>> {
  readonly ids: Int32Array;
  versus?: Int32Array;
}

/** What the insights of one update have in common. */
export interface BatchOrigin extends Pick<IssuedInsight, "alpha" | "date" | "calibrate"> {
  readonly index: number;
  /** What the ids stand for. */
  readonly symbols: readonly string[];
  /** The usual number of bars between the alpha's updates. */
  readonly updateBars: number;
  /** The symbols that the alpha was asked about. */
  readonly askedIds?: Int32Array;
}

/** The insights of one update. They become objects only for those who ask for them. */
export class InsightBatch {
  #columns: InsightColumns | undefined;
  #objects: readonly IssuedInsight[] | undefined;

  /** `scores` has one for each symbol that was asked about, and 0 or NaN for no view. With them, `columns` may be left out. */
  constructor(
    readonly origin: BatchOrigin,
    columns: InsightColumns | undefined,
    readonly scores?: Float64Array,
    objects?: readonly IssuedInsight[],
  ) {
    this.#columns = columns;
    this.#objects = objects;
  }

  get columns(): InsightColumns {
    this.#columns ??= packScores(this.scores as Float64Array, this.origin.askedIds as Int32Array);
    return this.#columns;
  }

  get length(): number {
    return this.columns.ids.length;
  }

  /** The column of stated horizons, if there is one. */
  get horizons(): Float64Array | undefined {
    return this.#columns?.horizonBars;
  }

  /**
   * The symbols that the alpha judged and gave no view, which the statistics of its forecasts count as 0. Those are the
   * ones that it scored 0. An alpha that only picks symbols, and rates all its picks alike, has passed over the rest.
   */
  listNeutral(): Int32Array {
    const { scores, origin } = this;
    const { askedIds = new Int32Array(0) } = origin;
    if (scores) return askedIds.filter((_, i) => scores[i] === 0);
    const { ids, versus, score, expectedReturn } = this.columns;
    const forecasts = score ?? expectedReturn;
    if (versus || !forecasts?.every((forecast) => forecast === forecasts[0])) return new Int32Array(0);
    const picks = new Set(ids);
    return askedIds.filter((id) => !picks.has(id));
  }

  /** The same objects at every call. */
  list(): readonly IssuedInsight[] {
    this.#objects ??= this.toObjects();
    return this.#objects;
  }

  /** New objects, which the batch does not keep. */
  toObjects(): IssuedInsight[] {
    const { alpha, date, symbols, updateBars, calibrate } = this.origin;
    const { ids, versus, score, expectedReturn, confidence, stdev, weight, horizonBars } = this.columns;
    const objects: IssuedInsight[] = [];
    for (let row = 0; row < ids.length; row++) {
      objects.push({
        alpha,
        date,
        symbol: symbols[ids[row]],
        versus: versus && versus[row] !== NO_VERSUS ? symbols[versus[row]] : undefined,
        score: readCell(score, row),
        expectedReturn: readCell(expectedReturn, row),
        confidence: readCell(confidence, row),
        stdev: readCell(stdev, row),
        weight: readCell(weight, row),
        horizonBars: readCell(horizonBars, row) ?? updateBars,
        calibrate,
      });
    }
    return objects;
  }

  /** The same columns, for keeping: the objects that stages make of this batch can then be freed with it. */
  withoutObjects(): InsightBatch {
    return new InsightBatch(this.origin, this.#columns, this.scores);
  }

  filter(keeps: (row: number) => boolean): InsightBatch {
    const rows: number[] = [];
    for (let row = 0; row < this.length; row++) if (keeps(row)) rows.push(row);
    if (rows.length === this.length) return this;
    const pick = (column: Int32Array | Float64Array): unknown =>
      column.subarray(0, rows.length).map((_, at) => column[rows[at]]);
    const columns = Object.entries(this.columns).map(([name, column]) => [name, pick(column)]);
    const objects = this.#objects;
    return new InsightBatch(
      this.origin,
      Object.fromEntries(columns),
      undefined,
      objects && rows.map((row) => objects[row]),
    );
  }
}

/** The rows of the scores that are views. */
export function packScores(scores: Float64Array, askedIds: Int32Array): InsightColumns {
  let count = 0;
  for (let i = 0; i < scores.length; i++) count += +(Math.abs(scores[i]) > 0);
  if (count === scores.length) return { ids: askedIds, score: scores };
  const [ids, score] = [lasting.integers(count), lasting.vector(count)];
  // Each is written and then counted or not, which spares a branch that the processor cannot predict.
  for (let i = 0, row = 0; row < count; i++) {
    ids[row] = askedIds[i];
    score[row] = scores[i];
    row += +(Math.abs(scores[i]) > 0);
  }
  return { ids, score };
}

function readCell(column: Float64Array | undefined, row: number): number | undefined {
  return column === undefined || Number.isNaN(column[row]) ? undefined : column[row];
}

/** Copies the numbers of an insight into a row, and adds a column for each that is the first of its kind. */
export function writeNumbers(
  columns: InsightColumns,
  row: number,
  insight: Partial<Record<NumberField, number>>,
): void {
  const { score, expectedReturn, confidence, stdev, weight, horizonBars } = insight;
  if (score !== undefined) (columns.score ?? addColumn(columns, "score"))[row] = score;
  if (expectedReturn !== undefined)
    (columns.expectedReturn ?? addColumn(columns, "expectedReturn"))[row] = expectedReturn;
  if (confidence !== undefined) (columns.confidence ?? addColumn(columns, "confidence"))[row] = confidence;
  if (stdev !== undefined) (columns.stdev ?? addColumn(columns, "stdev"))[row] = stdev;
  if (weight !== undefined) (columns.weight ?? addColumn(columns, "weight"))[row] = weight;
  if (horizonBars !== undefined)
    (columns.horizonBars ?? addColumn(columns, "horizonBars"))[row] = horizonBars;
}

function addColumn(columns: InsightColumns, field: NumberField): Float64Array {
  const column = lasting.vector(columns.ids.length).fill(Number.NaN);
  columns[field] = column;
  return column;
}

export function writeVersus(columns: InsightColumns, row: number, id: number): void {
  columns.versus ??= new Int32Array(columns.ids.length).fill(NO_VERSUS);
  columns.versus[row] = id;
}

export function listInsights(batches: readonly InsightBatch[]): IssuedInsight[] {
  const insights: IssuedInsight[] = [];
  for (const batch of batches) for (const insight of batch.list()) insights.push(insight);
  return insights;
}
