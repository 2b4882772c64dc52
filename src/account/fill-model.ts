import { latestBar, type Market } from "../data/market.js";
import { type BarRanges, findRanges } from "../market/bar-ranges.js";
import { barOn } from "../market/calendar.js";
import { findShut } from "../market/closures.js";
import { PriceRows } from "../market/price-rows.js";
import { followPath } from "./fill-rules.js";
import type { OrderRecord } from "./order.js";

/** The parts of a day. Between the open and the close, the order of prices is unknown. */
export type Moment = "open" | "intraday" | "close";

/** The rule for whether an order trades, and at what price. Prices are before slippage, and NaN for no trade. */
export interface FillModel {
  /** By symbol id, the prices of plain market orders on this day. */
  quotes(index: number): Float64Array;
  /** The days, from this one on, on which `match` is sure to do nothing with a resting order as it stands. */
  countQuietDays(order: OrderRecord, index: number): number;
  /** Takes a resting order through a part of the day. One that was placed during the day starts `from` that price. */
  match(order: OrderRecord, index: number, moment: Moment, from?: number): number;
}

/** Fills market orders at the latest close, unless the symbol is halted, and leaves limits and stops resting. */
export class CloseFill implements FillModel {
  readonly #market: Market;
  readonly #closes: PriceRows;
  readonly #opens: PriceRows;

  constructor(market: Market) {
    this.#market = market;
    this.#closes = PriceRows.of(market, "close");
    this.#opens = PriceRows.of(market, "open");
  }

  quotes(index: number): Float64Array {
    const opens = this.#opens.row(index);
    const absent = [...opens.keys()].filter((id) => Number.isNaN(opens[id]));
    const shut = findShut(this.#market, absent, index);
    return this.#closes
      .row(index)
      .map((close, id) => (Number.isNaN(opens[id]) && !shut.has(id) ? Number.NaN : close));
  }

  countQuietDays(): number {
    return 0;
  }

  match({ kind, symbolId }: OrderRecord, index: number): number {
    return kind === "market" ? this.quotes(index)[symbolId] : Number.NaN;
  }
}

/** Most orders are cancelled before long, so their prices are searched only this far at a time. */
const SEARCHED_BARS = 48;

/** Fills every kind of order on daily bars. */
export class BarFill implements FillModel {
  readonly #market: Market;
  readonly #opens: PriceRows;
  readonly #closes: PriceRows;
  /** By symbol id. */
  readonly #ranges: (BarRanges | undefined)[];

  constructor(market: Market) {
    this.#market = market;
    this.#opens = PriceRows.of(market, "open");
    this.#closes = PriceRows.of(market, "close");
    this.#ranges = market.symbols.map(() => undefined);
  }

  quotes(index: number): Float64Array {
    return this.#opens.row(index);
  }

  /** It reads later bars, but only to save testing the order on each of them. No stage can learn the answer. */
  countQuietDays({ kind, symbolId, quantity, stop, limit }: OrderRecord, index: number): number {
    if (kind === "market" || kind === "trailing-stop") return 0;
    const first = barOn(this.#market.securities[symbolId], this.#market.days, index);
    if (first < 0) return 1;
    const { high, low } = this.#findRanges(symbolId);
    const level = stop > 0 ? stop : limit;
    const end = Math.min(first + SEARCHED_BARS, high.length);
    let bar = first;
    if (stop > 0 === quantity > 0) while (bar < end && high[bar] < level) bar++;
    else while (bar < end && low[bar] > level) bar++;
    return bar - first;
  }

  match(order: OrderRecord, index: number, moment: Moment, from?: number): number {
    const { symbolId } = order;
    const open = this.#opens.at(symbolId, index);
    if (order.atClose !== (moment === "close") || Number.isNaN(open)) return Number.NaN;
    const close = this.#closes.at(symbolId, index);
    if (order.kind === "market") return order.atClose ? close : open;
    if (moment === "open") return followPath(order, { start: open, low: open, high: open, end: open });
    const bar = latestBar(this.#market.securities[symbolId], index);
    const { high, low } = this.#findRanges(symbolId);
    return followPath(order, { start: from ?? open, low: low[bar], high: high[bar], end: close });
  }

  #findRanges(symbolId: number): BarRanges {
    this.#ranges[symbolId] ??= findRanges(this.#market.securities[symbolId]);
    return this.#ranges[symbolId];
  }
}
