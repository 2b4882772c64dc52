import { filter, type MonoTypeOperatorFunction } from "rxjs";
import { isMarginCalled } from "../../account/forced-sales.js";
import type { Phase, Run } from "../run.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { Timetable } from "../timetable.js";
import type { Universe } from "../universe.js";

/**
 * Takes the account through a day, up to its close, and moves the candidates and the timetable to that day. Most days of a
 * monthly strategy need no more than that, so a phase that `skipsIdleDays` passes on only the others.
 */
export function settleAccount(
  { stages, firstIndex, playback, skipsIdleDays }: Phase,
  { broker, journal }: Run,
  universe: Universe,
  timetable: Timetable,
): MonoTypeOperatorFunction<number> {
  const passesAll = !skipsIdleDays || hasDailyStage(stages);
  return filter((index) => {
    universe.advanceTo(index);
    timetable.advanceTo(index, universe);
    const isBusy = passesAll || universe.isStale || timetable.isAnyDue();
    if (index < firstIndex) return isBusy;
    if (playback) playback.settle(index);
    else broker.advanceTo(index);
    journal.curves.addClose(broker);
    const { delisted } = broker;
    for (let i = 0; i < delisted.length; i++) {
      journal.addLog(index, `${delisted[i]} is delisted, and its holding turns into cash.`);
    }
    return isBusy || isMarginCalled(broker);
  });
}

function hasDailyStage({ risk, execution, rules }: StageSet): boolean {
  return risk.length > 0 || (execution ?? rules.onBar ?? rules.onFill) !== undefined;
}
