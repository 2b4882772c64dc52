import type { LedgerEntry, Trade } from "../account/event-log.js";
import { measureActivity } from "../analytics/activity.js";
import { type HeldColumns, replayHoldings } from "../analytics/holdings.js";
import { moneyWeightedReturn } from "../analytics/money-weighted.js";
import { measureTrades, type RoundTrip, replayRoundTrips } from "../analytics/round-trips.js";
import type { Market } from "../data/market.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import type { DatedTargets } from "../engine/journal/target-log.js";
import type { Run } from "../engine/run.js";
import { curveMetrics, type Metrics } from "./curve-metrics.js";
import type { Settings } from "./settings.js";
import type { Span } from "./span.js";

type Curves = Readonly<
  Record<"equity" | "cash" | "exposure" | "unitValue" | "deposits" | "traded" | "costs", Float64Array>
>;

/** Reads a finished run's logs an item or a span at a time, since millions of rows take gigabytes as objects. */
export class ResultRecords {
  readonly #run: Run;
  readonly #settings: Settings;
  readonly #curves: Curves;
  readonly #firstIndex: number;

  constructor(run: Run, settings: Settings, curves: Curves, firstIndex: number) {
    this.#run = run;
    this.#settings = settings;
    this.#curves = curves;
    this.#firstIndex = firstIndex;
  }

  /** On the run's own calendar. */
  get market(): Market {
    return this.#settings.market;
  }

  targets(): Iterable<DatedTargets> {
    return this.#run.journal.targets.replay();
  }

  trades(): Iterable<Trade> {
    return this.#run.broker.ledger.log.replayTrades();
  }

  ledger(): Iterable<LedgerEntry> {
    return this.#run.broker.ledger.log.replayEntries();
  }

  holdings(): Iterable<HeldColumns> {
    return replayHoldings(this.#run.broker.ledger.log, this.market, this.#curves.equity, this.#firstIndex);
  }

  roundTrips(): Iterable<RoundTrip> {
    return replayRoundTrips(this.#run.broker.ledger.positions.replayClosed(), this.market);
  }

  *insights(): Iterable<IssuedInsight> {
    for (const batch of this.#run.journal.insights) yield* batch.toObjects();
  }

  /**
   * The figures of each span, from the close before it, so that the returns of consecutive spans compound to the
   * whole. A round trip counts where it closed. All are `null` once the equity has run out.
   */
  measure(spans: readonly Span[]): Metrics[] {
    const { journal, broker } = this.#run;
    const { barsPerYear, market } = this.#settings;
    const firstPurchase = this.#curves.traded.findIndex((value) => value > 0);
    return spans.map(({ firstIndex, lastIndex }) => {
      const start = Math.max(firstIndex - 1, this.#firstIndex);
      const [from, to] = [start - this.#firstIndex, lastIndex + 1 - this.#firstIndex];
      const cut = Object.entries(this.#curves).map(([name, curve]) => [name, curve.slice(from, to)]);
      const curves: Curves = Object.fromEntries(cut);
      const { equity, deposits, costs, traded, unitValue } = curves;
      costs[0] = deposits[0] = 0;
      // Turnover leaves out the first purchase that it meets. If that came earlier, the day before the span stands for it.
      traded[0] = Number(firstPurchase <= from);
      const metrics = {
        ...curveMetrics(unitValue, this.#settings, start),
        moneyWeightedReturn: moneyWeightedReturn(equity[0], deposits, equity[equity.length - 1], barsPerYear),
        ...measureActivity(
          { ...curves, squaredExposure: journal.squaredExposure.slice(from, to) },
          journal.targets.rebalances(firstIndex, lastIndex),
          barsPerYear,
        ),
        ...measureTrades(broker.ledger.positions, market, firstIndex, lastIndex),
      };
      return equity[0] > 0
        ? metrics
        : { ...metrics, ...Object.fromEntries(Object.keys(metrics).map((name) => [name, null])) };
    });
  }
}
