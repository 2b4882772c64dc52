import type { Market } from "../data/market.js";
import { PriceReader } from "../market/price-reader.js";
import type { OrderRecord } from "./order.js";

/** The rule for whether an order trades, and at what price. */
export interface FillModel {
  /** The price before slippage at which the order trades on this day; NaN if it goes on waiting. */
  quote(order: Readonly<OrderRecord>, index: number): number;
}

/** Fills every order at the open of its symbol's next bar, or at that bar's close. */
export class MarketFill implements FillModel {
  readonly #prices: PriceReader;

  constructor(market: Market, at: "open" | "close") {
    this.#prices = new PriceReader(market, at);
  }

  quote({ symbolId }: Readonly<OrderRecord>, index: number): number {
    return this.#prices.at(symbolId, index);
  }
}
