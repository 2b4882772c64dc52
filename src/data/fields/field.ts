/** One symbol's values of a field, in order of period and then of publication. */
export interface FieldRows {
  readonly symbol: string;
  readonly periods: Int32Array;
  /** The day from which stages see each value. */
  readonly knownOn: Int32Array;
  /** NaN where a row leaves it blank. */
  readonly values: Float64Array;
}

/** A number for each symbol and period, such as its earnings or a model's prediction. */
export interface Field {
  readonly name: string;
  /** The name of its file, which tells it from another file's field of the same name. */
  readonly table?: string;
  readonly rows: readonly FieldRows[];
  /** The days after which a value is stale unless the reader says otherwise. Left out, none is. */
  readonly maxAgeDays?: number;
}
