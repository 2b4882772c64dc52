import { type Day, formatDay, type Period, periodNumber } from "../data/day.js";

/** Aligned columns, oldest first. */
export interface Ohlcv {
  readonly open: Float64Array;
  readonly high: Float64Array;
  readonly low: Float64Array;
  readonly close: Float64Array;
  readonly volume: Float64Array;
}

/** Weekly, monthly or quarterly bars. The last one ends today, so it may be unfinished. */
export interface PeriodBars extends Ohlcv {
  /** The date of each period's last daily bar. */
  readonly dates: string[];
}

/** The index of the first daily bar in each of the last `count` periods up to `lastBar`, oldest first. */
export function periodStarts(days: Int32Array, lastBar: number, period: Period, count: number): number[] {
  const starts: number[] = [];
  for (let bar = lastBar; bar >= 0 && starts.length < count; bar--) {
    if (bar === 0 || periodNumber(days[bar - 1], period) !== periodNumber(days[bar], period))
      starts.push(bar);
  }
  return starts.reverse();
}

/** Merges daily bars into the periods that begin at `starts`. */
export function mergeBars(daily: Ohlcv, days: ArrayLike<Day>, starts: readonly number[]): PeriodBars {
  const ends = starts.map((_, index) => starts[index + 1] ?? days.length);
  const merge = (column: Float64Array, combine: (a: number, b: number) => number): Float64Array =>
    Float64Array.from(starts, (start, index) =>
      column.subarray(start, ends[index]).reduce((a, b) => combine(a, b)),
    );
  return {
    dates: ends.map((end) => formatDay(days[end - 1])),
    open: merge(daily.open, (first) => first),
    high: merge(daily.high, Math.max),
    low: merge(daily.low, Math.min),
    close: merge(daily.close, (_, last) => last),
    volume: merge(daily.volume, (a, b) => a + b),
  };
}
