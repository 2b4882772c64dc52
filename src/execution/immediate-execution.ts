import type { Account } from "../account/account.js";
import type { Order } from "../account/order.js";
import type { ExecutionModel, TradingContext } from "../engine/strategy/stages.js";
import { sizeTargets } from "./size-targets.js";

/** The quantity to order so that a holding reaches a weight. */
export function quantityToReach(account: Account, symbol: string, weight: number): number {
  return account.quantityToReach(symbol, weight);
}

/** Orders all of the way to each target at once. */
export class ImmediateExecution implements ExecutionModel {
  orders({ account, targets }: TradingContext): Order[] {
    if (targets.size === 0) return [];
    const quantities = sizeTargets(account, targets);
    const orders = [...targets.keys()].map((symbol, i) => ({ symbol, quantity: quantities[i] }));
    return orders.filter(({ quantity }) => quantity !== 0);
  }
}
