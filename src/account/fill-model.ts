import type { Market } from "../data/market.js";
import { barOn } from "../market/calendar.js";
import { PriceReader } from "../market/price-reader.js";
import { followPath } from "./fill-rules.js";
import type { OrderRecord } from "./order.js";

/** The parts of a day. Between the open and the close, the order of prices is unknown. */
export type Moment = "open" | "intraday" | "close";

/** The rule for whether an order trades, and at what price. Prices are before slippage, and NaN for no trade. */
export interface FillModel {
  /** The price of a plain market order on this day. */
  quote(symbolId: number, index: number): number;
  /** A quick test of a resting order, which is false only if `match` would do nothing on this day. */
  reaches(order: OrderRecord, index: number): boolean;
  /** Takes a resting order through a part of the day. One that was placed during the day starts `from` that price. */
  match(order: OrderRecord, index: number, moment: Moment, from?: number): number;
}

/** Fills market orders at one price of the day, and leaves limits and stops resting. */
export class MarketFill implements FillModel {
  readonly #prices: PriceReader;

  constructor(market: Market, at: "open" | "close") {
    this.#prices = new PriceReader(market, at);
  }

  quote(symbolId: number, index: number): number {
    return this.#prices.at(symbolId, index);
  }

  reaches({ kind }: OrderRecord, _index: number): boolean {
    return kind === "market";
  }

  match({ kind, symbolId }: OrderRecord, index: number, _moment: Moment): number {
    return kind === "market" ? this.quote(symbolId, index) : Number.NaN;
  }
}

/** Fills every kind of order on daily bars. Without opens, a bar is only its close. */
export class BarFill extends MarketFill {
  readonly #market: Market;

  constructor(market: Market) {
    super(market, "open");
    this.#market = market;
  }

  override reaches(order: OrderRecord, index: number): boolean {
    const security = this.#market.securities[order.symbolId];
    const bar = barOn(security, this.#market.days, index);
    if (bar < 0) return false;
    const { kind } = order;
    const { high, low, open, close } = security;
    if (!high || !low || !open || kind === "market" || kind === "trailing-stop") return true;
    const isStop = order.stop > 0;
    const level = isStop ? order.stop : order.limit;
    return isStop === order.quantity > 0
      ? Math.max(high[bar], open[bar], close[bar]) >= level
      : Math.min(low[bar], open[bar], close[bar]) <= level;
  }

  override match(order: OrderRecord, index: number, moment: Moment, from?: number): number {
    const security = this.#market.securities[order.symbolId];
    const bar = barOn(security, this.#market.days, index);
    if (bar < 0 || order.atClose !== (moment === "close")) return Number.NaN;
    const close = security.close[bar];
    const open = security.open?.[bar] ?? close;
    if (order.kind === "market") return order.atClose ? close : open;
    if (moment === "open" || !security.open)
      return followPath(order, { start: open, low: open, high: open, end: open });
    const low = Math.min(security.low?.[bar] ?? open, open, close);
    const high = Math.max(security.high?.[bar] ?? open, open, close);
    return followPath(order, { start: from ?? open, low, high, end: close });
  }
}
