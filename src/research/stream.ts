import { createRequire } from "node:module";
import { concat, concatMap, defer, type Observable, of } from "rxjs";
import type { LedgerEntry, Trade } from "../account/event-log.js";
import type { PlacedOrder } from "../account/order.js";
import type { TargetDay } from "../engine/days.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import { listInsights } from "../engine/insights/insight-batch.js";
import type { LogLine } from "../engine/journal/journal.js";
import type { DatedTargets } from "../engine/journal/target-log.js";
import { openRun, type Run } from "../engine/run.js";
import type { Attribution } from "../engine/strategy/attribution.js";
import type { StrategySource } from "../engine/strategy/strategy.js";
import { prepareRun } from "./backtest.js";
import { type BacktestResult, buildResult } from "./result.js";
import { checkRunOptions, type RunOptions } from "./run-options.js";
import { runLeg } from "./simulate.js";

/** Within a day, events come in this order. `result` comes once, last. */
export type RunEvent =
  | { readonly type: "ledger"; readonly date: string; readonly entry: LedgerEntry }
  | ({ readonly type: "trade" } & Trade)
  | ({ readonly type: "log" } & LogLine)
  | { readonly type: "insights"; readonly date: string; readonly insights: readonly IssuedInsight[] }
  | ({ readonly type: "attribution" } & Attribution)
  | ({ readonly type: "targets" } & DatedTargets)
  | ({ readonly type: "order"; readonly date: string } & PlacedOrder)
  | { readonly type: "close"; readonly date: string; readonly equity: number; readonly cash: number }
  | { readonly type: "result"; readonly date: string; readonly result: BacktestResult };

/** The run of `backtest`, as it happens. Each subscription starts a fresh run, and unsubscribing stops it. */
export function stream(strategy: StrategySource, options: RunOptions): Observable<RunEvent> {
  // The build inlines RxJS to start fast. The caller gets an Observable of the installed package, like their own.
  const installed: typeof import("rxjs") = createRequire(import.meta.url)("rxjs");
  return installed.defer(() => {
    const { leg, settings } = prepareRun(strategy, checkRunOptions("stream", options));
    const run = openRun(settings, options.onLog);
    const finish = (): Observable<RunEvent> => {
      const result = buildResult(leg.strategy, run, settings, leg.firstIndex);
      return of({ type: "result", date: result.dates[result.dates.length - 1], result });
    };
    return concat(runLeg(leg, run, options.onProgress).pipe(concatMap(follow(run))), defer(finish));
  });
}

/** Turns what each day has added to the ledger, the journal and the order book into events. */
function follow({ broker, journal, settings }: Run): (day: TargetDay) => RunEvent[] {
  const { log, attributions, targets } = journal;
  const { ledger } = broker;
  const orders: PlacedOrder[] = [];
  broker.orders.onChange = (order) => orders.push(order.describe(settings.market.symbols));
  let seen = { ledger: 0, log: 0, attributions: 0, targets: 0 };
  return ({ today: { date, isTrading }, insights: batches }) => {
    const insights = listInsights(batches);
    const events: RunEvent[] = [];
    for (const entry of ledger.log.entries(seen.ledger)) events.push({ type: "ledger", date, entry });
    for (const trade of ledger.log.trades(seen.ledger)) events.push({ type: "trade", ...trade });
    for (const line of log.slice(seen.log)) events.push({ type: "log", ...line });
    if (isTrading && insights.length > 0) events.push({ type: "insights", date, insights });
    for (const entry of attributions.slice(seen.attributions)) events.push({ type: "attribution", ...entry });
    for (const entry of targets.read(seen.targets)) events.push({ type: "targets", ...entry });
    for (const order of orders.splice(0)) events.push({ type: "order", date, ...order });
    if (isTrading) events.push({ type: "close", date, equity: broker.equity, cash: ledger.cash });
    seen = {
      ledger: ledger.log.length,
      log: log.length,
      attributions: attributions.length,
      targets: targets.length,
    };
    return events;
  };
}
