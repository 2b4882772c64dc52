import type { Matrix } from "../math/linalg/matrix.js";

/** A moment from which to forecast: `series[series]` is known up to and including `row`. */
export interface Origin {
  readonly series: number;
  readonly row: number;
}

/** One number to forecast: a column's mean over the next `horizon` rows, or its value in the last of them. */
export interface ForecastTarget {
  readonly column: number;
  readonly kind: "mean" | "last";
}

/** Several multivariate series, and what to forecast of each. */
export interface ForecastProblem {
  /**
   * Time × columns, oldest first, with the same columns in each. Values are finite, and each column is
   * standardised on the training rows. Targets are in those units, so a mean varies less than its column.
   */
  readonly series: readonly Matrix[];
  readonly targets: readonly ForecastTarget[];
  /** How many rows ahead the targets reach. */
  readonly horizon: number;
}

/** Every origin has `inputRows` rows up to it and `horizon` rows after it. Neither list is empty. */
export interface ForecastTraining<State = unknown> extends ForecastProblem {
  readonly train: readonly Origin[];
  /** For early stopping. Later than every training origin, and purged: no training target reaches it. */
  readonly validation: readonly Origin[];
  /** The last fit with the same columns and targets, to start from. It must not be changed. */
  readonly previous?: State;
  readonly seed: number;
  /** Reports the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

/**
 * One model, pooled over several series. A forecaster holds only its settings: what it learns is the `State`,
 * plain data (objects, arrays, typed arrays, numbers, strings) that can be kept on disk.
 */
export interface Forecaster<State = unknown> {
  readonly name: string;
  /** How many rows a forecast reads, the origin's being the last. */
  readonly inputRows: number;
  /**
   * Every setting that changes a fit, and a version of the code. Fits with the same key, data and seed are
   * taken from the cache. Left out, nothing is cached.
   */
  readonly settingsKey?: string;

  fit(training: ForecastTraining<State>): State | Promise<State>;

  /**
   * Origins × targets. The series need not be those of the fit. Each forecast depends only on the `inputRows`
   * rows up to its origin: not on later rows, and not on the other origins.
   */
  predict(state: State, problem: ForecastProblem, origins: readonly Origin[]): Matrix | Promise<Matrix>;
}

/** What the targets turned out to be: origins × targets. */
export function realisedTargets(
  { series, targets, horizon }: ForecastProblem,
  origins: readonly Origin[],
): Matrix {
  const realised = new Float64Array(origins.length * targets.length);
  let next = 0;
  for (const origin of origins) {
    const { columns, data } = series[origin.series];
    for (const { column, kind } of targets) {
      const first = kind === "mean" ? 1 : horizon;
      let total = 0;
      for (let step = first; step <= horizon; step++) total += data[(origin.row + step) * columns + column];
      realised[next++] = total / (horizon - first + 1);
    }
  }
  return { rows: origins.length, columns: targets.length, data: realised };
}
