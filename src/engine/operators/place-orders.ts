import { type MonoTypeOperatorFunction, tap } from "rxjs";
import { type Account, committedWeight } from "../../account/account.js";
import type { Broker } from "../../account/broker.js";
import { meetMarginCall } from "../../account/forced-sales.js";
import { MARGIN_CALL, TARGETS_MISSED } from "../../account/warnings.js";
import { SymbolTable } from "../../market/symbol-table.js";
import type { TargetDay } from "../days.js";
import { OrderSubmitter } from "../order-submitter.js";
import type { RunSettings } from "../run.js";
import { LazySlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { Targets } from "../strategy/stages.js";

/** Whole shares always miss their targets a little. Results say so once the misses add up to this share of equity. */
const NOTABLE_MISS = 0.05;

/** Asks the execution model for orders, and submits them to the broker. A margin call then has the last word. */
export function placeOrders(
  { execution, rebalanceBand }: StageSet,
  { market, lotSize }: RunSettings,
): MonoTypeOperatorFunction<TargetDay> {
  const submitter = new OrderSubmitter(market, "the execution model's orders()");
  return tap((day) => {
    const { today } = day;
    const { isRebalance, mayOrder, run } = today;
    if (!mayOrder) return;
    const { account, broker } = run;
    if (broker.orders.restingCount > 0) cancelUnwanted(broker, day.targets);
    const targets =
      isRebalance && rebalanceBand > 0 ? leaveNear(day.targets, account, rebalanceBand) : day.targets;
    submitter.submit(
      execution.orders({ slice: new LazySlice(day, execution), account, targets, isRebalance }),
      today,
    );
    if (isRebalance && lotSize > 0) checkRounding(broker, targets);
    if (!meetMarginCall(broker)) return;
    broker.warn(MARGIN_CALL);
    today.log(
      "Equity is below the maintenance margin, so a margin call cuts the positions at the next open.",
    );
  });
}

/** An order that is on its way to a symbol with a target of zero is cancelled, and not met with an opposite one. */
function cancelUnwanted({ orders, settings }: Broker, targets: Targets): void {
  if (targets.size === 0) return;
  for (const order of orders.listResting()) {
    if (order.servesTarget && targets.get(settings.market.symbols[order.symbolId]) === 0)
      orders.close(order, "cancelled");
  }
}

/** Drops the targets of holdings that are within the band. A position is always opened, closed or reversed. */
function leaveNear(targets: Targets, account: Account, band: number): Targets {
  const far = new Map<string, number>();
  for (const [symbol, target] of targets) {
    const weight = committedWeight(account, symbol);
    if (weight * target <= 0 || Math.abs(weight - target) > band) far.set(symbol, target);
  }
  return far;
}

/** Adds up how far the orders leave each holding from its target, where that is less than a lot and so due to rounding. */
function checkRounding(broker: Broker, targets: Targets): void {
  const { closes, index, equity, settings } = broker;
  const ids = SymbolTable.of(settings.market);
  const tooDear: number[] = [];
  let missed = 0;
  targets.forEach((weight, symbol) => {
    if (weight === 0) return;
    const id = ids.require(symbol);
    const price = closes.at(id, index);
    const shares = broker.countCommitted(id);
    const miss = Math.abs(weight * equity - shares * price);
    if (miss >= settings.lotSize * price) return;
    missed += miss;
    if (shares === 0) tooDear.push(id);
  });
  if (missed > NOTABLE_MISS * equity) broker.warn(TARGETS_MISSED, tooDear);
}
