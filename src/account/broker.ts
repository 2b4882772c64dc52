import { type Calendar, marketCalendar } from "../market/calendar.js";
import { PriceRows } from "../market/price-rows.js";
import { delist, payDividend, splitOrder, splitShares } from "./corporate-actions.js";
import { cashTransfer } from "./events.js";
import { sellToRaise } from "./forced-sales.js";
import { Ledger } from "./ledger.js";
import { roundToLots } from "./lots.js";
import { type Order, type OrderRecord, recordOrder } from "./order.js";
import { OrderBook } from "./order-book.js";
import { type FillSettings, OrderFiller } from "./order-filler.js";
import type { Warn } from "./warnings.js";

export interface BrokerSettings extends FillSettings {
  readonly cash: number;
  /** What is paid in at the close of a calendar index, or taken out if negative. */
  readonly cashFlows?: (index: number, isFirstDay: boolean) => number;
  /** 0 for fractional shares. */
  readonly lotSize: number;
  /** By calendar index: the annual rate known at that close. Cash earns it until the next. */
  readonly riskFreeRates: Float64Array;
  readonly barsPerYear: number;
}

const NONE: readonly string[] = [];
const servesTarget = (order: OrderRecord): boolean => order.servesTarget;
const DAYS_PER_YEAR = 365;
/** Minimum fees and impact can leave a sale short of the cash that it was to raise, so it may be followed by more. */
const MOST_SALE_ROUNDS = 8;

/** Takes an account through each day, and turns what happens to it into ledger events. */
export class Broker {
  readonly settings: BrokerSettings;
  readonly ledger: Ledger;
  readonly orders: OrderBook;
  readonly filler: OrderFiller;
  readonly warn: Warn;
  /** Each symbol's latest close. */
  readonly closes: PriceRows;
  /** Today's calendar index. */
  index = -1;

  // The account at the latest close.
  equity: number;
  /** What the initial cash has grown to: the equity, without the effect of later deposits and withdrawals. */
  unitValue: number;
  /** The value of the long and the short positions together, and the sum of each one's square. */
  exposure = 0;
  squaredExposure = 0;
  /** The cash that was paid in today, or taken out if negative. */
  deposited = 0;
  /** The holdings that were turned into cash today. */
  delisted = NONE;

  readonly #calendar: Calendar;
  #markedAt = -1;
  #shortValue = 0;
  /** Equity ÷ `unitValue`. */
  #units = 1;
  /** Whether a withdrawal is still waiting for sales to cover it. */
  #isOverdrawn = false;

  constructor(settings: BrokerSettings, warn: Warn) {
    this.settings = settings;
    this.ledger = new Ledger(settings.market);
    this.orders = new OrderBook(settings.market.symbols.length);
    this.filler = new OrderFiller(settings, this);
    this.closes = PriceRows.of(settings.market, "close");
    this.equity = settings.cash;
    this.unitValue = settings.cash;
    this.#calendar = marketCalendar(settings.market);
    this.warn = warn;
  }

  /** The first day opens the account with its cash. */
  advanceTo(index: number): void {
    const { filler, settings } = this;
    const previous = this.index;
    this.index = index;
    filler.traded = 0;
    filler.costs = 0;
    if (previous < 0) this.ledger.apply(index, cashTransfer("deposit", settings.cash));
    else this.#accrueInterest(previous);
    if (this.#calendar.isEventful[index]) this.#applyCorporateActions();
    this.fillOrders();
    this.delisted = this.#calendar.isEventful[index] ? this.#settleDelistings() : NONE;
    this.markToMarket();
    if (settings.cashFlows) this.#transferCash(settings.cashFlows(index, previous < 0));
  }

  /** Adds to the symbol's market order, in whole lots. An order that closes a position may be for any number of shares. */
  submit(symbolId: number, quantity: number): void {
    if (this.index >= this.#calendar.delistedIndices[symbolId]) return;
    const shares = this.ledger.shares(symbolId);
    const pending = this.orders.marketShares(symbolId);
    const closes = quantity === -(shares + pending);
    this.orders.placeMarket(
      symbolId,
      closes ? -shares : pending + roundToLots(quantity, this.settings.lotSize),
    );
  }

  /** The same for an order with further terms, which is not merged with any other. */
  submitResting(symbolId: number, order: Order, isFromExecution: boolean): void {
    if (this.index >= this.#calendar.delistedIndices[symbolId]) return;
    const record = recordOrder(symbolId, order, this.closes.at(symbolId, this.index));
    record.servesTarget = record.kind === "market" || (isFromExecution && record.kind === "limit");
    if (order.quantity !== -this.ledger.shares(symbolId)) {
      record.quantity = roundToLots(order.quantity, this.settings.lotSize);
    }
    if (record.quantity !== 0) this.orders.placeResting(record);
  }

  /** The shares that are held, or on their way to a target. */
  countCommitted(symbolId: number): number {
    return this.ledger.shares(symbolId) + this.orders.countPending(symbolId, servesTarget);
  }

  fillOrders(): void {
    if (!this.orders.isEmpty) this.filler.fillOrders();
  }

  markToMarket(): void {
    const { ledger, index } = this;
    const { held } = ledger;
    const closes = this.closes.row(index);
    let value = 0;
    let shortValue = 0;
    let squares = 0;
    for (let i = 0; i < held.length; i++) {
      const holding = ledger.shares(held[i]) * closes[held[i]];
      value += holding;
      squares += holding * holding;
      if (holding < 0) shortValue -= holding;
    }
    this.equity = ledger.cash + value;
    if (this.#units > 0) this.unitValue = this.equity / this.#units;
    this.exposure = value + 2 * shortValue;
    this.squaredExposure = squares;
    this.#shortValue = shortValue;
    this.#markedAt = index;
  }

  /** The close at which the account was last marked, in today's shares. */
  lastClose(symbolId: number): number {
    const close = this.closes.at(symbolId, this.#markedAt);
    if (this.#markedAt === this.index || !this.#calendar.isEventful[this.index]) return close;
    return close / (this.#calendar.splits.get(this.index)?.get(symbolId) ?? 1);
  }

  #accrueInterest(since: number): void {
    const { riskFreeRates, costs, barsPerYear, market } = this.settings;
    const { ledger, index } = this;
    const { cash } = ledger;
    const interest =
      cash >= 0
        ? (cash * riskFreeRates[since]) / barsPerYear
        : (cash * (riskFreeRates[since] + costs.marginRate) * (market.days[index] - market.days[since])) /
          DAYS_PER_YEAR;
    if (interest !== 0) ledger.apply(index, cashTransfer("interest", interest));
    if (this.#shortValue > 0 && costs.borrowRate > 0) this.#chargeBorrowing(since);
  }

  #chargeBorrowing(since: number): void {
    const { costs, barsPerYear } = this.settings;
    const { ledger, closes } = this;
    const { held, positions } = ledger;
    const rate = costs.borrowRate / barsPerYear;
    for (let i = 0; i < held.length; i++) {
      const shares = ledger.shares(held[i]);
      if (shares < 0) positions.addBorrowing(held[i], -shares * closes.at(held[i], since) * rate);
    }
    ledger.apply(this.index, cashTransfer("borrow", -this.#shortValue * rate));
    this.filler.costs += this.#shortValue * rate;
  }

  #applyCorporateActions(): void {
    const { ledger, orders, index } = this;
    const { market, lotSize } = this.settings;
    for (const { id, action } of this.#calendar.actions.get(index) ?? []) {
      if (action.split !== 1) {
        ledger.apply(index, splitShares(id, ledger.shares(id), market.securities[id], action, lotSize));
        for (const order of orders.findOpen(id)) splitOrder(orders, order, action.split, lotSize);
      }
      if (ledger.shares(id) !== 0) ledger.apply(index, payDividend(id, ledger.shares(id), action));
    }
  }

  #settleDelistings(): readonly string[] {
    const ids = this.#calendar.delistings.get(this.index);
    if (!ids) return NONE;
    const { ledger, orders, index } = this;
    const { symbols, securities } = this.settings.market;
    const held = ids.filter((id) => ledger.shares(id) !== 0);
    for (const id of ids) for (const order of orders.findOpen(id)) orders.close(order, "cancelled");
    for (const id of held) ledger.apply(index, delist(id, ledger.shares(id), securities[id]));
    return held.map((id) => symbols[id]);
  }

  /** A withdrawal is known beforehand, so any sales that it needs are made at the same close. It takes at most the equity. */
  #transferCash(amount: number): void {
    this.deposited = 0;
    if (amount < 0 || this.#isOverdrawn) this.#raiseCash(amount);
    const { equity } = this;
    if (amount === 0 || equity <= 0) return;
    this.deposited = Math.max(amount, -equity);
    this.ledger.apply(this.index, cashTransfer("deposit", this.deposited));
    this.equity += this.deposited;
    this.#units *= this.equity / equity;
  }

  #raiseCash(amount: number): void {
    const { buyingPower, costs } = this.settings;
    for (let round = 0; round < MOST_SALE_ROUNDS; round++) {
      const shortfall = -(
        this.ledger.cash +
        amount +
        buyingPower.creditLine(Math.max(this.equity + amount, 0))
      );
      this.#isOverdrawn = shortfall > 0;
      const margin = 1 + 2 * costs.proportionalRate * buyingPower.maxGross + 1e-9;
      const sales = shortfall > 0 ? sellToRaise(this, shortfall * margin * 2 ** round) : [];
      if (sales.length === 0) return;
      this.filler.fillAtClose(sales);
      this.markToMarket();
    }
  }
}
