import type { Broker } from "../account/broker.js";
import type { OrderRecord } from "../account/order.js";
import { InputError } from "../core/errors.js";
import type { Targets } from "./strategy/stages.js";

/** Strategy files run without a type check, so a stage may return anything. */
export function expectTargets(targets: Targets, source: string, date: string): Targets {
  if (targets instanceof Map) return targets;
  throw new InputError(`On ${date}, ${source} did not return a Map from symbol to weight.`);
}

/** Targets that the engine made, and so may add to without a copy. */
export class FreshTargets extends Map<string, number> {}

/** Adds a target of zero for each of the `holdings` that has none. */
export function sellTheRest(targets: Targets, holdings: readonly string[]): Targets {
  // Targets mostly come in the order of the holdings, and comparing is quicker than looking each one up.
  let matched = 0;
  for (const symbol of targets.keys())
    if (matched < holdings.length && symbol === holdings[matched]) matched++;
  if (matched === holdings.length) return targets;
  const dropped = holdings.slice(matched).filter((symbol) => !targets.has(symbol));
  if (dropped.length === 0) return targets;
  const complete = targets instanceof FreshTargets ? targets : new Map<string, number>();
  if (complete !== targets) targets.forEach((weight, symbol) => void complete.set(symbol, weight));
  for (const symbol of dropped) complete.set(symbol, 0);
  return complete;
}

/** Of the resting orders that count, cancels those whose symbol has a target of zero. */
export function cancelAtZero(
  { orders, settings }: Broker,
  targets: Targets,
  counts: (order: OrderRecord) => boolean,
): void {
  for (const order of orders.listResting()) {
    if (counts(order) && targets.get(settings.market.symbols[order.symbolId]) === 0)
      orders.close(order, "cancelled");
  }
}
