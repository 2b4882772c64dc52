import type { Account } from "../account/account.js";
import type { Order } from "../account/order.js";
import type { ExecutionModel, TradingContext } from "../engine/strategy/stages.js";
import { sizeOrders } from "./sizing.js";

/** The quantity to order so that a holding reaches a weight. */
export function quantityToReach(account: Account, symbol: string, weight: number): number {
  return account.quantityToReach(symbol, weight);
}

/** Orders all of the way to each target at once. */
export class ImmediateExecution implements ExecutionModel {
  orders({ account, targets }: TradingContext): Order[] {
    if (targets.size === 0) return [];
    const quantities = sizeOrders(account, targets);
    const orders = new Array<Order>(targets.size);
    let position = 0;
    let count = 0;
    for (const symbol of targets.keys()) {
      const quantity = quantities[position++];
      if (quantity !== 0) orders[count++] = { symbol, quantity };
    }
    return count === orders.length ? orders : orders.slice(0, count);
  }
}
