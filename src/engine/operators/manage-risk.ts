import { identity, type MonoTypeOperatorFunction, map } from "rxjs";
import type { TargetDay } from "../days.js";
import type { ActiveInsights } from "../insights/active-insights.js";
import type { Run } from "../run.js";
import { LazySlice } from "../slice.js";
import type { RiskModel } from "../strategy/stages.js";
import { expectTargets } from "../targets.js";

/** Lets each risk model in turn change the targets. */
export function manageRisk(
  models: readonly RiskModel[],
  { account, settings }: Run,
  active: ActiveInsights,
): MonoTypeOperatorFunction<TargetDay> {
  if (models.length === 0) return identity;
  return map((day) => {
    const { today } = day;
    if (!today.mayOrder) return day;
    let { targets } = day;
    for (const model of models) {
      const changes = model.adjust({
        slice: new LazySlice(day, model),
        account,
        targets,
        isRebalance: today.isRebalance,
        barsPerYear: settings.barsPerYear,
        cancelInsights: active.cancel,
      });
      if (expectTargets(changes, "a risk model's adjust()", today.date).size > 0) {
        targets = new Map([...targets, ...changes]);
      }
    }
    return targets === day.targets ? day : { ...day, targets };
  });
}
