import type { LedgerEntry, Trade } from "../account/event-log.js";
import { type HeldColumns, replayHoldings } from "../analytics/holdings.js";
import { type RoundTrip, replayRoundTrips } from "../analytics/round-trips.js";
import type { Market } from "../data/market.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import type { DatedTargets } from "../engine/journal/target-log.js";
import type { Run } from "../engine/run.js";
import { type Metrics, measureRun } from "./curve-metrics.js";
import type { Settings } from "./settings.js";
import type { Span } from "./span.js";

/** Reads a finished run's logs an item or a span at a time, since millions of rows take gigabytes as objects. */
export class ResultRecords {
  readonly #run: Run;
  readonly #settings: Settings;
  readonly #equity: Float64Array;
  readonly #firstIndex: number;

  constructor(run: Run, settings: Settings, equity: Float64Array, firstIndex: number) {
    this.#run = run;
    this.#settings = settings;
    this.#equity = equity;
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
    return replayHoldings(this.#run.broker.ledger.log, this.market, this.#equity, this.#firstIndex);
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
    const whole = this.#run.journal.curves;
    const firstPurchase = whole.read().traded.findIndex((value) => value > 0);
    return spans.map((span) => {
      const start = Math.max(span.firstIndex - 1, this.#firstIndex);
      const from = start - this.#firstIndex;
      const curves = whole.read(from, span.lastIndex + 1 - this.#firstIndex);
      const { equity, deposits, costs, traded } = curves;
      costs[0] = deposits[0] = 0;
      // Turnover leaves out the first purchase that it meets. If that came earlier, the day before the span stands for it.
      traded[0] = Number(firstPurchase <= from);
      const metrics = measureRun(this.#run, this.#settings, curves, start, span);
      return equity[0] > 0
        ? metrics
        : { ...metrics, ...Object.fromEntries(Object.keys(metrics).map((name) => [name, null])) };
    });
  }
}
