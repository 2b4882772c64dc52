import type { Account } from "../account/account.js";
import type { Order } from "../account/order.js";
import type { ExecutionModel, TradingContext } from "../engine/strategy/stages.js";

/** The quantity to order so that a holding reaches a weight. */
export function quantityToReach(account: Account, symbol: string, weight: number): number {
  return account.quantityToReach(symbol, weight);
}

/** Orders all of the way to each target at once. */
export class ImmediateExecution implements ExecutionModel {
  orders({ account, targets }: TradingContext): Order[] {
    if (targets.size === 0) return [];
    const orders = new Array<Order>(targets.size);
    const weights = targets.values();
    let count = 0;
    for (const symbol of targets.keys()) {
      const quantity = account.quantityToReach(symbol, weights.next().value as number);
      if (quantity !== 0) orders[count++] = { symbol, quantity };
    }
    return count === orders.length ? orders : orders.slice(0, count);
  }
}
