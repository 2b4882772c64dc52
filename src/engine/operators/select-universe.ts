import { map, type OperatorFunction } from "rxjs";
import type { TradingDay, UniverseDay } from "../days.js";
import { createSlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { Timetable } from "../timetable.js";
import type { Universe } from "../universe.js";

/** Runs the universe model when it is due, and tells the alphas which symbols have joined or left. */
export function selectUniverse(
  { universe: model, alphas }: StageSet,
  universe: Universe,
  timetable: Timetable,
): OperatorFunction<TradingDay, UniverseDay> {
  const isDue = timetable.follow(model?.schedule ?? "daily");
  return map((today, daysBefore) => {
    if (model && (daysBefore === 0 || isDue())) {
      const candidates = universe.readyCandidates(today.index, model.warmUpBars);
      universe.select(today.index, () =>
        candidates.length > 0 ? model.select(createSlice(today, candidates)) : [],
      );
    }
    const changes = universe.settle();
    if (changes) {
      for (const alpha of alphas) {
        alpha.onUniverseChanged?.({ added: [...changes.added], removed: [...changes.removed] });
      }
    }
    return { today, members: universe.membersOn(today.index) };
  });
}
