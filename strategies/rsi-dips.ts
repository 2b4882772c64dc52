import { type BarContext, type Order, Signal, Strategy } from "credence";

/** Bids below the close for three days when a symbol is oversold, and sells once its RSI has recovered. */
export default class RsiDips extends Strategy {
  readonly rsi = Signal.close.rsi(this.parameter("bars", 14));
  readonly oversold = this.rsi.below(this.parameter("buy", 30));
  readonly recovered = this.parameter("sell", 55);
  readonly discount = this.parameter("discount", 0.01);
  readonly warmUpBars = this.rsi.warmUpBars;

  onBar({ slice: { symbols, history }, account }: BarContext): Order[] {
    const orders: Order[] = [];
    for (const symbol of account.symbols) {
      if (history.read(this.rsi, symbol) <= this.recovered) continue;
      orders.push({ symbol, quantity: account.quantityToReach(symbol, 0) });
    }
    for (const symbol of history.screen(this.oversold)) {
      if (account.quantity(symbol) !== 0 || account.pending(symbol) !== 0) continue;
      const quantity = account.quantityToReach(symbol, 0.95 / symbols.length);
      orders.push({ symbol, quantity, limit: account.price(symbol) * (1 - this.discount), expiresBars: 3 });
    }
    return orders;
  }
}
