import { countUpTo } from "../../math/statistics.js";
import { finiteOrNull } from "../metrics.js";
import { measureSpacing } from "./forecasts.js";
import { rankIc } from "./information-coefficient.js";
import { OverlappingSeries } from "./overlapping-mean.js";
import { assignQuantiles, Membership, QuantileReturns } from "./quantiles.js";

export interface StudySettings {
  /** Ascending. */
  readonly horizons: readonly number[];
  readonly quantiles: number;
  readonly symbolCount: number;
}

/** How forecasts fared over one horizon. Returns are over that horizon. A figure that cannot be measured is `null`. */
export interface HorizonFigures {
  readonly bars: number;
  /** The number of updates that have a rank IC. */
  readonly updates: number;
  readonly rankIc: number | null;
  /** 1.96 of these on each side make a 95% interval, allowing for overlap. */
  readonly rankIcError: number | null;
  /** The lowest forecasts first. */
  readonly quantileReturns: readonly (number | null)[];
  /** Of all the symbols with a forecast. */
  readonly meanReturn: number | null;
  /** The top quantile's return less the bottom's. */
  readonly spread: number | null;
  readonly spreadError: number | null;
  /** The share of a quantile that was not in it one horizon before, and the mean of the two. */
  readonly topTurnover: number | null;
  readonly bottomTurnover: number | null;
  readonly turnover: number | null;
  /** The cost of trading, in basis points of the value traded, that would use up the spread. */
  readonly breakEvenBps: number | null;
}

/** Scores an alpha's forecasts of some symbols, update by update, at every horizon. */
export class Study {
  /** For each horizon. */
  readonly rankIcs: readonly OverlappingSeries[];
  readonly spreads: readonly OverlappingSeries[];
  readonly #returns: readonly QuantileReturns[];
  readonly #settings: StudySettings;
  readonly #ends: readonly [bottom: Membership, top: Membership];
  /** The calendar indices of the updates that had quantiles. */
  readonly #indices: number[] = [];

  constructor(settings: StudySettings) {
    const { horizons, quantiles } = settings;
    this.#settings = settings;
    this.rankIcs = horizons.map((bars) => new OverlappingSeries(bars));
    this.spreads = horizons.map((bars) => new OverlappingSeries(bars));
    this.#returns = horizons.map(() => new QuantileReturns(quantiles));
    this.#ends = [new Membership(0), new Membership(quantiles - 1)];
  }

  /** `returns` has a column for each of the first horizons, up to the last whose outcome is known. */
  add(index: number, ids: Int32Array, ranks: Float64Array, returns: readonly Float64Array[]): void {
    const { quantiles } = this.#settings;
    const assigned = ids.length < quantiles ? undefined : assignQuantiles(ranks, quantiles);
    returns.forEach((column, horizon) => {
      this.rankIcs[horizon].add(index, rankIc(ranks, column));
      if (assigned) this.spreads[horizon].add(index, this.#returns[horizon].add(assigned, column));
    });
    if (!assigned) return;
    this.#indices.push(index);
    for (const end of this.#ends) end.add(ids, assigned);
  }

  summarise(): HorizonFigures[] {
    return this.#settings.horizons.map((bars, horizon) => {
      const [ic, spread] = [this.rankIcs[horizon].estimate(), this.spreads[horizon].estimate()];
      const means = this.#returns[horizon].means().map(finiteOrNull);
      const lag = Math.round(bars / measureSpacing(this.#indices));
      const updates = countUpTo(this.#indices, this.spreads[horizon].indices.at(-1) ?? -1);
      const [bottom, top] = this.#ends.map((end) =>
        end.measureTurnover(Math.max(lag, 1), updates, this.#settings.symbolCount),
      );
      // Each replacement is a sale and a purchase. A position that ends well before the next update is wholly closed.
      const traded = lag === 0 ? 4 : 2 * (top + bottom);
      return {
        bars,
        updates: this.rankIcs[horizon].values.length,
        rankIc: finiteOrNull(ic.mean),
        rankIcError: finiteOrNull(ic.error),
        quantileReturns: means.slice(0, -1),
        meanReturn: means[means.length - 1],
        spread: finiteOrNull(spread.mean),
        spreadError: finiteOrNull(spread.error),
        topTurnover: finiteOrNull(top),
        bottomTurnover: finiteOrNull(bottom),
        turnover: finiteOrNull((top + bottom) / 2),
        breakEvenBps: finiteOrNull((1e4 * spread.mean) / traded),
      };
    });
  }
}
