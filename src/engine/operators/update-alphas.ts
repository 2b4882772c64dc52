import type { OperatorFunction } from "rxjs";
import type { Clock } from "../clock.js";
import type { InsightDay, UniverseDay } from "../days.js";
import type { ActiveInsights } from "../insights/active-insights.js";
import type { InsightBatch } from "../insights/insight-batch.js";
import type { Run } from "../run.js";
import { createSlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { Timetable } from "../timetable.js";

const NO_INSIGHTS: readonly InsightBatch[] = [];

/** Updates the alphas that are due. They run one after another, so that their order never depends on timing. */
export function updateAlphas(
  { alphas, rebalance }: StageSet,
  { journal }: Run,
  { books }: ActiveInsights,
  timetable: Timetable,
  clock: Clock,
): OperatorFunction<UniverseDay, InsightDay> {
  const ownSchedules = alphas.map(({ schedule = rebalance }) =>
    schedule === rebalance ? undefined : timetable.follow(schedule),
  );

  function issue({ today, members, insights }: InsightDay, batch: InsightBatch): InsightDay {
    if (today.isTrading) journal.insights.push(batch.withoutObjects());
    return { today, members, insights: [...insights, batch] };
  }

  function updateFrom(first: number, before: InsightDay): InsightDay | Promise<InsightDay> {
    const { today, members } = before;
    let day = before;
    for (let position = first; position < alphas.length; position++) {
      if (!(ownSchedules[position]?.() ?? today.isRebalance)) continue;
      const alpha = alphas[position];
      const symbols = members.ready(alpha.warmUpBars);
      const [book, slice] = [books[position], createSlice(today, symbols)];
      const scores = symbols.length > 0 ? alpha.updateScores?.(slice) : undefined;
      if (scores) {
        day = issue(day, book.updateScores(scores, symbols, today.index));
        continue;
      }
      const given = symbols.length > 0 ? alpha.update(slice) : [];
      if (given instanceof Promise) {
        return given.then((resolved) =>
          updateFrom(position + 1, issue(day, book.update(resolved, symbols, today.index))),
        );
      }
      day = issue(day, book.update(given, symbols, today.index));
    }
    return day;
  }

  return clock.mapAndWait(({ today, members }) => updateFrom(0, { today, members, insights: NO_INSIGHTS }));
}
