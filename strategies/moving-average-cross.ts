import { type BarContext, type Order, Signal, Strategy } from "credence";

/** Buys when the fast average crosses above the slow one. It sells on the opposite cross, at a stop or at a target. */
export default class MovingAverageCross extends Strategy {
  readonly fast = Signal.close.sma(this.parameter("fast", 20));
  readonly slow = Signal.close.sma(this.parameter("slow", 50));
  readonly stop = this.parameter("stop", 0.08);
  readonly target = this.parameter("target", 0.2);
  readonly entry = this.fast.crossesAbove(this.slow);
  readonly exit = this.fast.crossesBelow(this.slow);
  readonly warmUpBars = this.entry.warmUpBars;

  onBar({ slice: { symbols, history }, account }: BarContext): Order[] {
    const orders: Order[] = [];
    for (const symbol of history.screen(this.exit)) {
      orders.push({ symbol, quantity: account.quantityToReach(symbol, 0) });
    }
    for (const symbol of history.screen(this.entry)) {
      const quantity = account.quantityToReach(symbol, 0.95 / symbols.length);
      const price = account.price(symbol);
      const [stopLoss, takeProfit] = [price * (1 - this.stop), price * (1 + this.target)];
      orders.push({ symbol, quantity, stopLoss, takeProfit });
    }
    return orders;
  }
}
