import { type MonoTypeOperatorFunction, tap } from "rxjs";
import { meetMarginCall } from "../../account/forced-sales.js";
import { servesTarget } from "../../account/order.js";
import { sizeOrders } from "../../account/sizing.js";
import { MARGIN_CALL } from "../../account/warnings.js";
import type { DayTargets } from "../day-targets.js";
import type { TargetDay } from "../days.js";
import { OrderSubmitter } from "../order-submitter.js";
import type { RunSettings } from "../run.js";
import { LazySlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import { cancelAtZero } from "../targets.js";

/** Turns the targets into orders, through the execution model if there is one. A margin call then has the last word. */
export function placeOrders(
  { execution, rebalanceBand }: StageSet,
  { market, lotSize }: RunSettings,
  columns: DayTargets,
): MonoTypeOperatorFunction<TargetDay> {
  const submitter = new OrderSubmitter(market, "the execution model's orders()");
  return tap((day) => {
    const { today } = day;
    const { isRebalance, mayOrder, run } = today;
    if (!mayOrder) return;
    const { account, broker } = run;
    const hasBand = isRebalance && rebalanceBand > 0;
    if (columns.count > 0) {
      // An order that is on its way to a symbol with a target of zero is cancelled, and not met with an opposite one.
      if (broker.orders.restingCount > 0) cancelAtZero(broker, columns.toMap(market.symbols), servesTarget);
      columns.readAccount(broker);
      if (hasBand) columns.dropNear(rebalanceBand, broker.equity);
    }
    if (execution) {
      const targets = hasBand ? columns.toMap(market.symbols) : day.targets;
      submitter.submit(
        execution.orders({ slice: new LazySlice(today, execution), account, targets, isRebalance }),
        today,
      );
    } else if (columns.count > 0) {
      sizeOrders(columns, account);
      broker.submitAll(columns.ids, columns.quantities, columns.count);
    }
    if (isRebalance && lotSize > 0) columns.checkRounding(broker);
    if (!meetMarginCall(broker)) return;
    broker.warn(MARGIN_CALL);
    today.log(
      "Equity is below the maintenance margin, so a margin call cuts the positions at the next open.",
    );
  });
}
