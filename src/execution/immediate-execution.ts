import { quantityFor } from "../engine/lots.js";
import type { Account, ExecutionModel, Order, TradingContext } from "../engine/stages.js";

/** Weight × equity ÷ today's close, less what is held or pending, rounded towards zero to the account's lots. */
export function quantityToReach(account: Account, symbol: string, weight: number): number {
  const committed = account.quantity(symbol) + account.pending(symbol);
  return quantityFor(weight, committed, account.price(symbol), account.equity, account.lotSize);
}

/** Orders all of the way to each target at once. */
export class ImmediateExecution implements ExecutionModel {
  orders({ account, targets }: TradingContext): Order[] {
    const orders: Order[] = [];
    targets.forEach((weight, symbol) => {
      const quantity = quantityToReach(account, symbol, weight);
      if (quantity !== 0) orders.push({ symbol, quantity });
    });
    return orders;
  }
}
