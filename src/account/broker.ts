import type { Market } from "../data/market.js";
import { type Calendar, marketCalendar } from "../market/calendar.js";
import { findShut } from "../market/closures.js";
import { PriceReader } from "../market/price-reader.js";
import type { BuyingPowerModel } from "./buying-power.js";
import { delist, payDividend, splitQuantity, splitShares } from "./corporate-actions.js";
import type { CostModel } from "./costs.js";
import { blankFill, cashTransfer, type Fill } from "./events.js";
import type { FillModel } from "./fill-model.js";
import { Ledger } from "./ledger.js";
import { roundToLots } from "./lots.js";
import type { OrderRecord } from "./order.js";
import { OrderBook } from "./order-book.js";

export interface BrokerSettings {
  readonly market: Market;
  readonly cash: number;
  /** 0 for fractional shares. */
  readonly lotSize: number;
  readonly costs: CostModel;
  readonly fills: FillModel;
  readonly buyingPower: BuyingPowerModel;
  /** By calendar index: the annual rate known at that close. Cash earns it until the next. */
  readonly riskFreeRates: Float64Array;
  readonly barsPerYear: number;
}

/** The account at a day's close, and what happened to it that day. */
export interface Statement {
  readonly equity: number;
  readonly cash: number;
  /** The value of the day's fills. */
  readonly traded: number;
  /** The day's fees, slippage and borrowing. */
  readonly costs: number;
  /** The holdings that were turned into cash. */
  readonly delisted: readonly string[];
}

const NONE: readonly string[] = [];

/** Takes an account through each day, and turns what happens to it into ledger events. */
export class Broker {
  readonly settings: BrokerSettings;
  readonly ledger: Ledger;
  readonly orders: OrderBook;
  /** Each symbol's latest close. */
  readonly closes: PriceReader;
  /** The calendar index of the latest close. */
  index = -1;
  equity: number;
  readonly #calendar: Calendar;
  /** They are used again each day, since the ledger keeps only their numbers. */
  #fills: Fill[] = [];
  #shortValue = 0;
  #traded = 0;
  /** Whether a sale is waiting today for its market to open. */
  #awaitsSale = false;
  #costs = 0;

  constructor(settings: BrokerSettings) {
    this.settings = settings;
    this.ledger = new Ledger(settings.market);
    this.orders = new OrderBook(settings.market.symbols.length);
    this.closes = new PriceReader(settings.market, "close", true);
    this.equity = settings.cash;
    this.#calendar = marketCalendar(settings.market);
  }

  /** The first day opens the account with its cash. */
  advanceTo(index: number): Statement {
    const previous = this.index;
    this.index = index;
    this.#traded = 0;
    this.#costs = 0;
    if (previous < 0) this.ledger.apply(index, cashTransfer("deposit", this.settings.cash));
    else this.#accrueInterest(previous);
    this.#applyCorporateActions();
    this.fillOrders();
    const delisted = this.#settleDelistings();
    this.markToMarket();
    return {
      equity: this.equity,
      cash: this.ledger.cash,
      traded: this.#traded,
      costs: this.#costs,
      delisted,
    };
  }

  /** Adds to what is on order, in whole lots. An order that closes a position may be for any number of shares. */
  submit(symbolId: number, quantity: number): void {
    if (this.index >= this.#calendar.delistedIndices[symbolId]) return;
    const shares = this.ledger.shares(symbolId);
    const pending = this.orders.pending(symbolId);
    const closes = quantity === -(shares + pending);
    this.orders.place(symbolId, closes ? -shares : pending + roundToLots(quantity, this.settings.lotSize));
  }

  /** Sales fill first, so that they can pay for the purchases. */
  fillOrders(): void {
    if (this.orders.isEmpty) return;
    const sales: Fill[] = [];
    const purchases: Fill[] = [];
    this.#quote(this.orders.listOpen(), sales, purchases);
    this.#price(sales);
    this.#book(sales);
    this.#price(purchases);
    this.settings.buyingPower.afford(purchases, this.ledger, this.#price);
    this.#book(purchases, this.#awaitsSale);
  }

  markToMarket(): void {
    const { ledger, closes, index } = this;
    const { held } = ledger;
    let value = 0;
    let shortValue = 0;
    for (let i = 0; i < held.length; i++) {
      const holding = ledger.shares(held[i]) * closes.at(held[i], index);
      value += holding;
      if (holding < 0) shortValue -= holding;
    }
    this.equity = ledger.cash + value;
    this.#shortValue = shortValue;
  }

  #accrueInterest(since: number): void {
    const { riskFreeRates, costs, barsPerYear } = this.settings;
    const interest = (this.ledger.cash * riskFreeRates[since]) / barsPerYear;
    const borrowing = (this.#shortValue * costs.borrowRate) / barsPerYear;
    if (interest !== 0) this.ledger.apply(this.index, cashTransfer("interest", interest));
    if (borrowing !== 0) this.ledger.apply(this.index, cashTransfer("borrow", -borrowing));
    this.#costs += borrowing;
  }

  #applyCorporateActions(): void {
    const actions = this.#calendar.actions.get(this.index);
    if (!actions) return;
    const { ledger, orders, index } = this;
    const { market, lotSize } = this.settings;
    for (const { id, action } of actions) {
      if (action.split !== 1) {
        ledger.apply(index, splitShares(id, ledger.shares(id), market.securities[id], action, lotSize));
        const order = orders.find(id);
        if (order) orders.resize(order, splitQuantity(order.quantity, action.split, lotSize));
      }
      if (ledger.shares(id) !== 0) ledger.apply(index, payDividend(id, ledger.shares(id), action));
    }
  }

  /** Starts a fill for each of the orders that trade today. */
  #quote(orders: readonly OrderRecord[], sales: Fill[], purchases: Fill[]): void {
    if (this.#fills.length < orders.length) this.#fills = orders.map(blankFill);
    const { index, settings } = this;
    const waiting: OrderRecord[] = [];
    for (let i = 0; i < orders.length; i++) {
      const order = orders[i];
      const fill = this.#fills[i];
      fill.order = order;
      fill.quantity = order.quantity;
      fill.quote = settings.fills.quote(order, index);
      if (Number.isNaN(fill.quote)) waiting.push(order);
      else if (order.quantity < 0) sales.push(fill);
      else purchases.push(fill);
    }
    const shut =
      waiting.length > 0 &&
      findShut(
        settings.market,
        waiting.map(({ symbolId }) => symbolId),
        index,
      );
    this.#awaitsSale = shut && waiting.some(({ symbolId, quantity }) => quantity < 0 && shut.has(symbolId));
  }

  readonly #price = (fills: readonly Fill[]): void => {
    const { costs, market } = this.settings;
    for (let i = 0; i < fills.length; i++) {
      const fill = fills[i];
      const { quantity } = fill;
      const slippage = costs.slippage(market.securities[fill.order.symbolId], this.index, quantity);
      fill.price = fill.quote * (quantity < 0 ? 1 - slippage : 1 + slippage);
      fill.fee = costs.fee(quantity, fill.price);
    }
  };

  /** What a fill leaves of its order is cancelled, unless it `waits` for more cash. */
  #book(fills: readonly Fill[], waits = false): void {
    const { ledger, orders, index } = this;
    for (let i = 0; i < fills.length; i++) {
      const fill = fills[i];
      const { order, quantity, quote, price, fee } = fill;
      if (quantity !== 0) ledger.apply(index, fill);
      if (waits && quantity !== order.quantity) orders.resize(order, order.quantity - quantity);
      else
        orders.close(
          order,
          quantity === order.quantity ? "filled" : quantity === 0 ? "cancelled" : "partly-filled",
        );
      this.#traded += Math.abs(quantity) * price;
      this.#costs += fee + quantity * (price - quote);
    }
  }

  #settleDelistings(): readonly string[] {
    const ids = this.#calendar.delistings.get(this.index);
    if (!ids) return NONE;
    const { ledger, index } = this;
    const { symbols, securities } = this.settings.market;
    const held = ids.filter((id) => ledger.shares(id) !== 0);
    for (const id of ids) this.orders.place(id, 0);
    for (const id of held) ledger.apply(index, delist(id, ledger.shares(id), securities[id]));
    return held.map((id) => symbols[id]);
  }
}
