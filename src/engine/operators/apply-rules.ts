import { identity, type MonoTypeOperatorFunction, map } from "rxjs";
import type { Broker } from "../../account/broker.js";
import type { OrderFill, OrderRecord } from "../../account/order.js";
import { InputError } from "../../core/errors.js";
import { SymbolTable } from "../../market/symbol-table.js";
import type { InsightDay } from "../days.js";
import type { ActiveInsights } from "../insights/active-insights.js";
import { listInsights } from "../insights/insight-batch.js";
import { OrderSubmitter } from "../order-submitter.js";
import type { Run } from "../run.js";
import { LazySlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { Cancel } from "../strategy/stages.js";

/** Tells the strategy and its risk models of the day's fills, and then submits the orders of its `onBar`. */
export function applyRules(
  { rules, risk, hasPortfolio }: StageSet,
  { broker, settings: { market } }: Run,
  active: ActiveInsights,
): MonoTypeOperatorFunction<InsightDay> {
  const fills: OrderFill[] = [];
  const isListening = [rules, ...risk].some(({ onFill }) => onFill);
  broker.filler.onFill = isListening
    ? ({ order: { id, kind, symbolId }, quantity, price, fee }) => {
        const [date, symbol] = [market.dates[broker.index], market.symbols[symbolId]];
        fills.push({ date, symbol, quantity, price, fee, orderId: id, kind });
      }
    : undefined;
  if (!isListening && !rules.onBar) return identity;
  const barOrders = new OrderSubmitter(market, "onBar()");
  const fillOrders = new OrderSubmitter(market, "onFill()");

  return map((day) => {
    const { today } = day;
    for (const fill of fills.splice(0)) {
      for (const model of risk) model.onFill?.(fill);
      const orders = rules.onFill?.(fill);
      if (Array.isArray(orders) && today.mayOrder) fillOrders.submit(orders, today);
    }
    if (rules.onBar && today.mayOrder) {
      const orders = rules.onBar({
        slice: new LazySlice(today, rules),
        account: today.run.account,
        cancel: (...which: Parameters<Cancel>) => cancelOrders(today.run.broker, which),
        isRebalance: today.isRebalance,
        listInsights: () => listInsights(active.on(today.index)),
      });
      barOrders.submit(orders, today);
    }
    return hasPortfolio || !today.isRebalance ? day : { ...day, today: { ...today, isRebalance: false } };
  });
}

function cancelOrders(broker: Broker, which: Parameters<Cancel>): void {
  const named = which.length === 0 ? broker.orders.listOpen() : findOrders(broker, which[0]);
  for (const order of named) if (!order.rule) broker.orders.close(order, "cancelled");
}

function findOrders(
  { orders, settings, index }: Broker,
  which: Parameters<Cancel>[0],
): readonly OrderRecord[] {
  const { market } = settings;
  const context = `On ${market.dates[index]}, cancel() was given`;
  const ids = SymbolTable.of(market);
  if (typeof which === "string") return orders.findOpen(ids.require(which, context));
  if (typeof which === "number") return orders.listOpen().filter(({ id }) => id === which);
  if (typeof which?.id === "number") {
    return orders.findOpen(ids.require(which.symbol, context)).filter(({ id }) => id === which.id);
  }
  throw new InputError(
    `${context} ${JSON.stringify(which)}. Give a symbol, one of account.orders, or its id.`,
  );
}
