/** What an alpha said at one update: a number for each of some symbols, of which only the order counts. */
export interface Forecasts {
  /** The calendar index of the close at which they were made. */
  readonly index: number;
  readonly ids: Int32Array;
  readonly values: Float64Array;
  /** The span that they are for. */
  readonly horizonBars: number;
}

export interface AlphaForecasts {
  readonly name: string;
  /** Oldest first. */
  readonly updates: readonly Forecasts[];
  /** The number of the universe's members, summed over the updates. */
  readonly memberCount: number;
}

/** The mean number of bars from one of the calendar indices to the next; 1 if there is only one. */
export function measureSpacing(indices: readonly number[]): number {
  return indices.length < 2 ? 1 : (indices[indices.length - 1] - indices[0]) / (indices.length - 1);
}
