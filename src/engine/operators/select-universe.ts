import { type MonoTypeOperatorFunction, tap } from "rxjs";
import type { TradingDay } from "../days.js";
import { createSlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { Timetable } from "../timetable.js";

/** Runs the universe model when it is due, and tells the alphas which symbols have joined or left. */
export function selectUniverse(
  { universe: model, alphas }: StageSet,
  timetable: Timetable,
): MonoTypeOperatorFunction<TradingDay> {
  const isDue = model && timetable.follow(model.schedule ?? "daily");
  let hasSelected = false;
  return tap((today) => {
    const { universe } = today;
    if (model && (!hasSelected || isDue?.())) {
      hasSelected = true;
      const candidates = universe.readyCandidates(today.index, model.warmUpBars);
      universe.select(today.index, () =>
        candidates.ids.length > 0 ? model.select(createSlice(today, candidates)) : [],
      );
    }
    const changes = universe.settle();
    if (changes) {
      for (const alpha of alphas) {
        alpha.onUniverseChanged?.({ added: [...changes.added], removed: [...changes.removed] });
      }
    }
  });
}
