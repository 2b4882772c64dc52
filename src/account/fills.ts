import { newIntegers, newVector } from "../math/linalg/vector.js";
import type { CostModel } from "./costs.js";
import type { Fill } from "./events.js";
import type { OrderRecord } from "./order.js";

/**
 * Fills that are made together, with a column for each figure, since a rebalance may make thousands. Only the first
 * `count` rows are in use. Those of plain market orders come first.
 */
export class Fills {
  count = 0;
  /** What the orders were for, at their quotes. */
  orderedValue = 0;
  /** The orders of the rows after those. */
  readonly resting: OrderRecord[] = [];
  readonly symbolIds: Int32Array;
  /** Negative for a sale. */
  readonly quantities: Float64Array;
  /** The prices before slippage, and after it. */
  readonly quotes: Float64Array;
  readonly prices: Float64Array;
  /** Slippage stops at this price, where a resting order has a limit. Otherwise it is NaN. */
  readonly worstPrices: Float64Array;
  readonly fees: Float64Array;
  /** Where fills have to be cut: the shares that close a position, and the rest. */
  readonly closing: Float64Array;
  readonly opening: Float64Array;

  constructor(readonly capacity: number) {
    this.symbolIds = newIntegers(capacity);
    this.quantities = newVector(capacity);
    this.quotes = newVector(capacity);
    this.prices = newVector(capacity);
    this.worstPrices = newVector(capacity);
    this.fees = newVector(capacity);
    this.closing = newVector(capacity);
    this.opening = newVector(capacity);
  }

  get marketCount(): number {
    return this.count - this.resting.length;
  }

  clear(): this {
    this.count = 0;
    this.orderedValue = 0;
    while (this.resting.length > 0) this.resting.pop();
    return this;
  }

  /**
   * Makes rows of the market orders of the first `count` of `symbolIds`, apart from those with no quote. Both arguments
   * are by symbol id.
   */
  quoteMarket(count: number, shares: Float64Array, dayQuotes: Float64Array): void {
    const { symbolIds, quantities, quotes } = this;
    let row = 0;
    let value = 0;
    for (let i = 0; i < count; i++) {
      const id = symbolIds[i];
      const quote = dayQuotes[id];
      if (Number.isNaN(quote)) continue;
      const quantity = shares[id];
      symbolIds[row] = id;
      quantities[row] = quantity;
      quotes[row++] = quote;
      value += quantity * quote;
    }
    this.count = row;
    this.orderedValue = Math.abs(value);
  }

  addResting(order: OrderRecord, quote: number, worstPrice: number): void {
    const row = this.count++;
    this.resting.push(order);
    this.symbolIds[row] = order.symbolId;
    this.quantities[row] = order.quantity;
    this.quotes[row] = quote;
    this.worstPrices[row] = worstPrice;
    this.orderedValue += Math.abs(order.quantity) * quote;
  }

  /** Makes this fill the only row. */
  hold({ order, quantity, quote, price, fee }: Fill): this {
    this.clear().count = 1;
    this.symbolIds[0] = order.symbolId;
    this.quantities[0] = quantity;
    this.quotes[0] = quote;
    this.prices[0] = price;
    this.fees[0] = fee;
    return this;
  }

  read(row: number, order: OrderRecord): Fill {
    const { quantities, quotes, prices, fees } = this;
    return {
      type: "fill",
      order,
      quantity: quantities[row],
      quote: quotes[row],
      price: prices[row],
      fee: fees[row],
    };
  }

  /** Works out the prices and fees of some rows at a calendar index. It returns what they leave of `cash`. */
  price(costs: CostModel, index: number, cash = 0, start = 0, end = this.count): number {
    const { symbolIds, quantities, quotes, worstPrices, prices, fees, marketCount } = this;
    let left = cash;
    for (let row = start; row < end; row++) {
      const quantity = quantities[row];
      const slippage = costs.slippage(symbolIds[row], index, quantity);
      let price = quotes[row] * (quantity < 0 ? 1 - slippage : 1 + slippage);
      if (row >= marketCount && (price - worstPrices[row]) * quantity > 0) price = worstPrices[row];
      const fee = costs.fee(quantity, price);
      prices[row] = price;
      fees[row] = fee;
      left -= quantity * price + fee;
    }
    return left;
  }
}
