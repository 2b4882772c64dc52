import type { OperatorFunction } from "rxjs";
import type { Clock } from "../clock.js";
import type { InsightDay, UniverseDay } from "../days.js";
import type { ActiveInsights } from "../insights/active-insights.js";
import type { Insight, IssuedInsight } from "../insights/insight.js";
import type { Run } from "../run.js";
import { createSlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { Timetable } from "../timetable.js";

const NO_INSIGHTS: readonly IssuedInsight[] = [];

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

  function issue(day: InsightDay, position: number, given: readonly Insight[]): InsightDay {
    const { today, members, insights } = day;
    const issued = books[position].update(given, today.index);
    if (today.isTrading) for (const insight of issued) journal.insights.push(insight);
    return { today, members, insights: insights.length === 0 ? issued : insights.concat(issued) };
  }

  function updateFrom(first: number, before: InsightDay): InsightDay | Promise<InsightDay> {
    const { today, members } = before;
    let day = before;
    for (let position = first; position < alphas.length; position++) {
      if (!(ownSchedules[position]?.() ?? today.isRebalance)) continue;
      const alpha = alphas[position];
      const symbols = members.ready(alpha.warmUpBars);
      const given = symbols.length > 0 ? alpha.update(createSlice(today, symbols)) : [];
      if (given instanceof Promise) {
        return given.then((resolved) => updateFrom(position + 1, issue(day, position, resolved)));
      }
      day = issue(day, position, given);
    }
    return day;
  }

  return clock.mapAndWait(({ today, members }) => updateFrom(0, { today, members, insights: NO_INSIGHTS }));
}
