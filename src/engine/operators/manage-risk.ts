import { identity, type MonoTypeOperatorFunction, map } from "rxjs";
import type { Broker } from "../../account/broker.js";
import { type ExitRule, isEntry } from "../../account/order.js";
import { InputError } from "../../core/errors.js";
import type { TargetDay } from "../days.js";
import type { ActiveInsights } from "../insights/active-insights.js";
import { findExitPricesFault } from "../order-terms.js";
import type { Run } from "../run.js";
import { LazySlice } from "../slice.js";
import type { RiskModel } from "../strategy/stages.js";
import { cancelAtZero, expectTargets } from "../targets.js";

/** Has the broker rest the risk models' exits, and lets each model in turn change the targets. */
export function manageRisk(
  models: readonly RiskModel[],
  { account, broker, settings }: Run,
  active: ActiveInsights,
  live: Run | undefined,
): MonoTypeOperatorFunction<TargetDay> {
  broker.filler.exits.setRules(models.flatMap((model) => toExitRules(model, broker)));
  live?.broker.filler.exits.setRules(broker.filler.exits.rules);
  if (models.length === 0) return identity;
  return map((day) => {
    const { today } = day;
    if (!today.mayOrder) return day;
    let { targets } = day;
    for (const model of models) {
      const changes = model.adjust({
        slice: new LazySlice(today, model),
        account,
        targets,
        isRebalance: today.isRebalance,
        barsPerYear: settings.barsPerYear,
        cancelInsights: active.cancel,
      });
      if (expectTargets(changes, "a risk model's adjust()", today.date).size === 0) continue;
      targets = new Map([...targets, ...changes]);
      // A symbol that a risk model closes loses the resting orders that would open it again.
      cancelAtZero(today.run.broker, changes, isEntry);
    }
    return targets === day.targets ? day : { ...day, targets };
  });
}

function toExitRules(model: RiskModel, broker: Broker): ExitRule[] {
  if (!model.exits) return [];
  const { symbols, dates } = broker.settings.market;
  const findExits = model.exits.bind(model);
  const rule: ExitRule = (symbolId, quantity, entryPrice) => {
    const exits = findExits({ symbol: symbols[symbolId], quantity, entryPrice });
    const fault = findExitPricesFault(exits);
    if (fault)
      throw new InputError(
        `On ${dates[broker.index]}, for ${symbols[symbolId]}, a risk model's exits() ${fault}.`,
      );
    return exits;
  };
  return [rule];
}
