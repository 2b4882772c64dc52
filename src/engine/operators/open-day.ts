import { finalize, map, type OperatorFunction, pipe } from "rxjs";
import { History, historyContext } from "../../market/history.js";
import type { TradingDay } from "../days.js";
import type { Phase, Run } from "../run.js";
import type { Timetable } from "../timetable.js";
import type { Universe } from "../universe.js";

/** Turns a calendar index into a day: its date, the history up to it, and whether a rebalance is due. */
export function openDay(
  { stages, firstIndex, lastIndex, live, playback }: Phase,
  run: Run,
  universe: Universe,
  timetable: Timetable,
): OperatorFunction<number, TradingDay> {
  const { market, seed, riskFreeRates, barsPerYear } = run.settings;
  const context = {
    ...historyContext(market, stages.portfolio.prior, universe.record),
    riskFreeRates,
    barsPerYear,
  };
  const isRebalanceDue = timetable.follow(stages.rebalance);
  const toDay = (index: number): TradingDay => {
    const isLive = live !== undefined && index === lastIndex;
    return {
      index,
      date: market.dates[index],
      history: new History(market, index, context),
      seed,
      dataFolder: market.folder,
      log: (message) => run.journal.addLog(index, String(message)),
      isTrading: index >= firstIndex,
      mayOrder: index >= firstIndex && run.broker.equity > 0,
      isRebalance: isLive || (playback ? playback.rebalances(index, isRebalanceDue()) : isRebalanceDue()),
      universe,
      run: isLive ? live : run,
    };
  };
  return pipe(
    map(toDay),
    finalize(() => context.signals.release()),
  );
}
