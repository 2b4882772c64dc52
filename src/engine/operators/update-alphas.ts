import { map, type OperatorFunction } from "rxjs";
import type { Clock } from "../clock.js";
import type { InsightDay, TradingDay } from "../days.js";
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
): OperatorFunction<TradingDay, InsightDay> {
  const ownSchedules = alphas.map(({ schedule = rebalance }) =>
    schedule === rebalance ? undefined : timetable.follow(schedule),
  );

  function issue(today: TradingDay, insights: readonly InsightBatch[], batch: InsightBatch): InsightBatch[] {
    if (today.isTrading) journal.insights.push(batch.withoutObjects());
    return insights.length === 0 ? [batch] : [...insights, batch];
  }

  function updateFrom(
    first: number,
    today: TradingDay,
    before: readonly InsightBatch[],
  ): InsightDay | Promise<InsightDay> {
    const { index, history, universe } = today;
    let insights = before;
    for (let position = first; position < alphas.length; position++) {
      if (!(ownSchedules[position]?.() ?? today.isRebalance)) continue;
      const alpha = alphas[position];
      const book = books[position];
      const ready = universe.readyMembers(index, alpha.warmUpBars);
      const { ids } = ready;
      const scores = ids.length > 0 ? alpha.updateScores?.(history, ids) : undefined;
      if (scores) {
        insights = issue(today, insights, book.updateScores(scores, ids, index));
        continue;
      }
      const given = ids.length > 0 ? alpha.update(createSlice(today, ready)) : [];
      if (given instanceof Promise) {
        return given.then((resolved) =>
          updateFrom(position + 1, today, issue(today, insights, book.update(resolved, ids, index))),
        );
      }
      insights = issue(today, insights, book.update(given, ids, index));
    }
    return { today, insights };
  }

  if (alphas.length === 0) return map((today) => ({ today, insights: NO_INSIGHTS }));
  return clock.mapAndWait((today) => updateFrom(0, today, NO_INSIGHTS));
}
