import { median } from "../../math/median.js";

/** A symbol's bars with the value that was traded in each, which gives the average price really paid. */
interface Turnover {
  readonly open: Float64Array;
  readonly high: Float64Array;
  readonly low: Float64Array;
  readonly close: Float64Array;
  readonly volume: Float64Array;
  readonly tradedValue: Float64Array;
}

/** How a file's prices stand to those that were traded. */
export type PriceBasis =
  /** `unit` is traded value ÷ (price × volume): 100 where volumes are in lots. */
  | { readonly kind: "traded"; readonly unit: number }
  /** Adding each bar's offset gives its traded prices. */
  | { readonly kind: "subtracted"; readonly unit: number; readonly offsets: Float64Array }
  | { readonly kind: "scaled" | "unknown"; readonly unit?: undefined };

/** The least and greatest that a quantity can be on each bar; NaN where the bar does not tell. */
type Bounds = readonly [lower: Float64Array, upper: Float64Array];

/** Shares or lots of 100, with the value in ones or thousands. */
const UNITS = [1, 100, 0.1, 0.001];
const PRICE_ROUNDING = 0.011;
/** A company seldom pays more often than this. */
const LEAST_BARS_A_DIVIDEND = 40;

/**
 * The average price lies between each bar's traded low and high. So it shows whether the file's prices were
 * traded, adjusted by a ratio, or adjusted by subtracting later dividends, and in that case by how much.
 */
export function findPriceBasis(bars: Turnover): PriceBasis {
  const { low, high, volume, tradedValue } = bars;
  const averages = (unit: number): Float64Array =>
    tradedValue.map((value, bar) => (value > 0 && volume[bar] > 0 ? value / volume[bar] / unit : NaN));
  const slack = (average: number, bar: number): number => average * (0.001 + 1 / volume[bar]);
  const offsetBounds = (average: Float64Array): Bounds => [
    average.map((price, bar) => price - high[bar] - PRICE_ROUNDING - slack(price, bar)),
    average.map((price, bar) => price - low[bar] + PRICE_ROUNDING + slack(price, bar)),
  ];
  const perUnit = averages(1);
  const byRatio = findSpans([
    perUnit.map((price, bar) => (price - slack(price, bar)) / (high[bar] + PRICE_ROUNDING)),
    perUnit.map((price, bar) => (price + slack(price, bar)) / (low[bar] - PRICE_ROUNDING)),
  ]).length;
  const mostSpans = 2 + low.length / LEAST_BARS_A_DIVIDEND;
  const fits = UNITS.map((unit) => ({ unit, bounds: offsetBounds(averages(unit)) }));
  for (const { unit, bounds } of fits) {
    const outside = bounds[0].filter((lower, bar) => lower > 0 || bounds[1][bar] < 0).length;
    if (outside <= 0.03 * low.length) return { kind: "traded", unit };
  }
  for (const { unit, bounds } of fits) {
    const starts = findSpans(bounds);
    const offsets = starts.length <= Math.min(byRatio, mostSpans) && fitOffsets(bars, averages(unit), starts);
    if (offsets) return { kind: "subtracted", unit, offsets };
  }
  return { kind: byRatio <= mostSpans && low.every((price) => price > 0) ? "scaled" : "unknown" };
}

/** The first bars of the fewest spans in which one value fits every bar's bounds. A lone misfit is passed over. */
function findSpans([lower, upper]: Bounds): number[] {
  const starts = [0];
  let least = -Infinity;
  let most = Infinity;
  const misfits = (bar: number): boolean => lower[bar] > most || upper[bar] < least;
  for (let bar = 0; bar < lower.length; bar++) {
    if (Number.isNaN(lower[bar]) || (misfits(bar) && !misfits(bar + 1))) continue;
    if (misfits(bar)) {
      starts.push(bar);
      [least, most] = [-Infinity, Infinity];
    }
    [least, most] = [Math.max(least, lower[bar]), Math.min(most, upper[bar])];
  }
  return starts;
}

/** Each bar's offset, which falls at each dividend. Undefined if it ever rises, as it does where shares were also split. */
function fitOffsets(
  { open, high, low, close }: Turnover,
  average: Float64Array,
  starts: readonly number[],
): Float64Array | undefined {
  const gaps = average.map((price, bar) => price - (open[bar] + high[bar] + low[bar] + close[bar]) / 4);
  const level = (from: number, to?: number): number => median(gaps.slice(from, to).filter(Number.isFinite));
  const edges = [...starts, gaps.length];
  // A span's bounds are broken some time after the dividend, so each start moves back to where it fits best.
  for (let span = 1; span < starts.length; span++) {
    const [before, after] = [level(edges[span - 1], edges[span]), level(edges[span], edges[span + 1])];
    let [gain, best] = [0, 0];
    for (let bar = starts[span] - 1; bar > edges[span - 1]; bar--) {
      gain += Math.abs(gaps[bar] - before) - Math.abs(gaps[bar] - after) || 0;
      if (gain > best) [best, edges[span]] = [gain, bar];
    }
  }
  const offsets = new Float64Array(gaps.length);
  for (let span = 0, previous = Infinity; span < starts.length; span++) {
    const offset = Math.round(level(edges[span], edges[span + 1]) * 100) / 100;
    if (!(offset < previous + 0.003 * (close[edges[span]] + offset))) return undefined;
    previous = Math.min(offset, previous);
    offsets.fill(previous, edges[span], edges[span + 1]);
  }
  return offsets;
}
