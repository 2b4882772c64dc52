import { createRequire } from "node:module";
import { concat, concatMap, defer, type Observable, of } from "rxjs";
import type { Attribution } from "../engine/attribution.js";
import { Desk } from "../engine/desk.js";
import type { IssuedInsight } from "../engine/insight.js";
import type { DatedTargets, Journal, LogLine, Trade } from "../engine/journal.js";
import type { StrategySource } from "../engine/strategy.js";
import type { TradingDay } from "../engine/trading-day.js";
import { prepareRun } from "./backtest.js";
import { type BacktestResult, resultOf } from "./result.js";
import { checkRunOptions, type RunOptions } from "./run-options.js";
import { daysOf } from "./simulate.js";

/** In this order within a day. `result` comes once, last. */
export type RunEvent =
  | ({ readonly type: "trade" } & Trade)
  | ({ readonly type: "log" } & LogLine)
  | { readonly type: "insights"; readonly date: string; readonly insights: readonly IssuedInsight[] }
  | ({ readonly type: "attribution" } & Attribution)
  | ({ readonly type: "targets" } & DatedTargets)
  | { readonly type: "close"; readonly date: string; readonly equity: number; readonly cash: number }
  | { readonly type: "result"; readonly date: string; readonly result: BacktestResult };

/** The run of `backtest`, as it happens. Each subscription starts a fresh run, and unsubscribing stops it. */
export function stream(strategy: StrategySource, options: RunOptions): Observable<RunEvent> {
  // The build inlines RxJS to start fast. The caller gets an Observable of the installed package, like their own.
  const installed: typeof import("rxjs") = createRequire(import.meta.url)("rxjs");
  return installed.defer(() => {
    const { leg, settings } = prepareRun(strategy, checkRunOptions("stream", options));
    const desk = new Desk(settings, options.onLog);
    const finish = (): Observable<RunEvent> => {
      const result = resultOf(leg.contender, desk.journal, settings, leg.firstIndex);
      return of({ type: "result", date: result.dates[result.dates.length - 1], result });
    };
    return concat(daysOf(leg, desk, options.onProgress).pipe(concatMap(follow(desk.journal))), defer(finish));
  });
}

/** Turns what each day has added to the journal into events. */
function follow(journal: Journal): (day: TradingDay) => RunEvent[] {
  let seen = { fills: 0, log: 0, attributions: 0, decisions: 0 };
  return ({ date, insights, isTrading }) => {
    const { fills, log, attributions, decisions, equity, cash } = journal;
    const events: RunEvent[] = [];
    for (const trade of journal.trades(seen.fills)) events.push({ type: "trade", ...trade });
    for (const line of log.slice(seen.log)) events.push({ type: "log", ...line });
    if (isTrading && insights.length > 0) events.push({ type: "insights", date, insights });
    for (const entry of attributions.slice(seen.attributions)) events.push({ type: "attribution", ...entry });
    for (const entry of journal.targets(seen.decisions)) events.push({ type: "targets", ...entry });
    if (isTrading)
      events.push({ type: "close", date, equity: equity[equity.length - 1], cash: cash[cash.length - 1] });
    seen = {
      fills: fills.length,
      log: log.length,
      attributions: attributions.length,
      decisions: decisions.length,
    };
    return events;
  };
}
