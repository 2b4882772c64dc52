import { type Calendar, marketCalendar } from "../market/calendar.js";
import { PriceRows } from "../market/price-rows.js";
import { newIntegers } from "../math/linalg/vector.js";
import { AccountMemory } from "./account-memory.js";
import { delist, payDividend, splitOrder, splitShares } from "./corporate-actions.js";
import { cashTransfer, type LedgerEvent } from "./events.js";
import { sellToRaise } from "./forced-sales.js";
import { roundToLots } from "./kernels/lots.js";
import { Ledger } from "./ledger.js";
import { type Order, recordOrder, servesTarget } from "./order.js";
import { OrderBook } from "./order-book.js";
import { type FillSettings, OrderFiller } from "./order-filler.js";
import type { Warn } from "./warnings.js";

export interface BrokerSettings extends FillSettings {
  readonly cash: number;
  /** The shares that the account opens with, by symbol id. */
  readonly holdings?: ReadonlyMap<number, number>;
  /** What is paid in at the close of a calendar index, or taken out if negative. */
  readonly cashFlows?: (index: number, isFirstDay: boolean) => number;
  /** 0 for fractional shares. */
  readonly lotSize: number;
  /** By calendar index: the annual rate known at that close. Cash earns it until the next. */
  readonly riskFreeRates: Float64Array;
  readonly barsPerYear: number;
}

const NONE: readonly string[] = [];
const DAYS_PER_YEAR = 365;
/** Minimum fees and impact can leave a sale short of the cash that it was to raise, so it may be followed by more. */
const MOST_SALE_ROUNDS = 8;

/** Takes an account through each day, and turns what happens to it into ledger events. */
export class Broker {
  readonly settings: BrokerSettings;
  readonly memory: AccountMemory;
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
    this.memory = new AccountMemory(settings.market.symbols.length, settings.costs);
    this.ledger = new Ledger(settings.market, this.memory);
    this.orders = new OrderBook(this.memory);
    this.filler = new OrderFiller(settings, this);
    this.closes = PriceRows.of(settings.market, "close");
    this.equity = settings.cash;
    this.unitValue = settings.cash;
    this.#calendar = marketCalendar(settings.market);
    this.warn = warn;
  }

  /** The first day opens the account. `trade` stands in for the simulated fills. */
  advanceTo(index: number, trade?: () => void): void {
    const { settings } = this;
    const previous = this.#startDay(index);
    if (previous < 0) this.#open();
    else this.#accrueInterest(previous);
    if (previous >= 0 && this.#calendar.isEventful[index]) this.#applyCorporateActions();
    if (trade) trade();
    else this.fillOrders();
    if (this.#calendar.isEventful[index]) this.delisted = this.#settleDelistings();
    this.markToMarket();
    if (settings.cashFlows) this.#transferCash(settings.cashFlows(index, previous < 0));
  }

  /** In place of `advanceTo`, for a day whose events are on record. It leaves the orders as they are. */
  replay(index: number, events: readonly LedgerEvent[]): void {
    const previous = this.#startDay(index);
    // A contribution is the day's last event. On the first day, the deposits before it open the account.
    const last = events.at(-1);
    const isOpening = previous < 0 && events.length === 1;
    const flow = last?.type === "deposit" && last.quantity === 0 && !isOpening ? last : undefined;
    for (const event of events) {
      if (event.type === "fill") this.filler.record(event);
      else if (event.type === "borrow") this.#chargeBorrowing(previous, -event.cash);
      else if (event !== flow) this.ledger.apply(index, event);
    }
    this.markToMarket();
    if (flow) this.#deposit(flow.cash);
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

  /**
   * The same for the first `count` of these orders, each for another symbol, and in whole lots or closing a position. It
   * may set the quantities of delisted symbols to 0.
   */
  submitAll(symbolIds: Int32Array, quantities: Float64Array, count: number): void {
    const { orders, index } = this;
    if (orders.marketCount === 0 && !orders.onChange) {
      if (index >= this.#calendar.firstDelisting) {
        const { delistedIndices } = this.#calendar;
        for (let i = 0; i < count; i++) if (index >= delistedIndices[symbolIds[i]]) quantities[i] = 0;
      }
      orders.placeMarkets(symbolIds, quantities, count);
    } else for (let i = 0; i < count; i++) if (quantities[i] !== 0) this.submit(symbolIds[i], quantities[i]);
  }

  /** An order with further terms is not merged with any other. */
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

  /** The ids of the symbols that are held or have an order waiting, ascending. */
  listActive(): Int32Array {
    const { ledger, orders, settings } = this;
    if (orders.isEmpty) return ledger.held;
    const ids = newIntegers(settings.market.symbols.length);
    let count = 0;
    for (let id = 0; id < ids.length; id++)
      if (ledger.shares(id) !== 0 || orders.hasOpen(id)) ids[count++] = id;
    return ids.subarray(0, count);
  }

  fillOrders(): void {
    if (!this.orders.isEmpty) this.filler.fillOrders();
  }

  markToMarket(): void {
    const { ledger, index } = this;
    const { held, shareColumn } = ledger;
    const closes = this.closes.row(index);
    let value = 0;
    let gross = 0;
    let squares = 0;
    for (let i = 0; i < held.length; i++) {
      const id = held[i];
      const holding = shareColumn[id] * closes[id];
      value += holding;
      squares += holding * holding;
      gross += Math.abs(holding);
    }
    this.equity = ledger.cash + value;
    if (this.#units > 0) this.unitValue = this.equity / this.#units;
    this.exposure = gross;
    this.squaredExposure = squares;
    this.#shortValue = (gross - value) / 2;
    this.#markedAt = index;
  }

  /** The close at which the account was last marked, in today's shares. */
  lastClose(symbolId: number): number {
    const close = this.closes.at(symbolId, this.#markedAt);
    if (this.#markedAt === this.index || !this.#calendar.isEventful[this.index]) return close;
    return close / (this.#calendar.splits.get(this.index)?.get(symbolId) ?? 1);
  }

  /** Returns the calendar index of the day before, or −1. */
  #startDay(index: number): number {
    const previous = this.index;
    this.index = index;
    this.ledger.startDay();
    this.deposited = 0;
    this.delisted = NONE;
    return previous;
  }

  #open(): void {
    const { ledger, index, settings } = this;
    ledger.apply(index, cashTransfer("deposit", settings.cash));
    for (const [symbolId, quantity] of settings.holdings ?? []) {
      ledger.apply(index, {
        type: "deposit",
        symbolId,
        quantity,
        price: this.closes.at(symbolId, index),
        cash: 0,
      });
    }
    this.filler.exits.review(ledger.held);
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
    if (this.#shortValue > 0 && costs.borrowRate > 0)
      this.#chargeBorrowing(since, (this.#shortValue * costs.borrowRate) / barsPerYear);
  }

  #chargeBorrowing(since: number, amount: number): void {
    const { ledger, closes } = this;
    const { held, positions } = ledger;
    const rate = amount / this.#shortValue;
    for (let i = 0; i < held.length; i++) {
      const shares = ledger.shares(held[i]);
      if (shares < 0) positions.addBorrowing(held[i], -shares * closes.at(held[i], since) * rate);
    }
    ledger.apply(this.index, cashTransfer("borrow", -amount));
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
    if (amount < 0 || this.#isOverdrawn) this.#raiseCash(amount);
    if (amount !== 0 && this.equity > 0) this.#deposit(Math.max(amount, -this.equity));
  }

  #deposit(amount: number): void {
    const { equity } = this;
    this.deposited = amount;
    this.ledger.apply(this.index, cashTransfer("deposit", amount));
    this.equity += amount;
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
