import { roundToLots } from "../engine/lots.js";
import type { Account, ExecutionModel, Order, TradingContext } from "../engine/stages.js";

/** A trade worth less than this share of equity is rounding noise. */
const SMALLEST_TRADE = 1e-12;

/** Weight × equity ÷ today's close, less what is held or pending, rounded towards zero to the account's lots. */
export function quantityToReach(account: Account, symbol: string, weight: number): number {
  const committed = account.quantity(symbol) + account.pending(symbol);
  if (weight === 0) return -committed;
  const { equity, lotSize } = account;
  const price = account.price(symbol);
  const quantity = (weight * equity) / price - committed;
  return Math.abs(quantity) * price < SMALLEST_TRADE * equity ? 0 : roundToLots(quantity, lotSize);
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
