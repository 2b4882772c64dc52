import type { Market } from "../data/market.js";
import { clamp } from "../math/statistics.js";
import { barOn, type Calendar, calendarOf } from "./calendar.js";
import type { CostModel } from "./costs.js";
import type { Journal } from "./journal.js";
import { Ledger } from "./ledger.js";
import { roundToLots } from "./lots.js";
import type { Position } from "./position.js";

export interface BrokerSettings {
  readonly market: Market;
  readonly cash: number;
  /** 0 for fractional shares. */
  readonly lotSize: number;
  readonly costs: CostModel;
  /** By calendar index: the annual rate known at that close. Cash earns it until the next. */
  readonly riskFreeRates: Float64Array;
  readonly barsPerYear: number;
}

/** Takes the account through each day: interest, corporate actions, fills at the open, marks at the close. */
export class Broker {
  readonly ledger: Ledger;
  /** The calendar index of the latest close. */
  index = -1;
  equity: number;
  readonly #settings: BrokerSettings;
  readonly #journal: Journal;
  readonly #calendar: Calendar;
  #shortValue = 0;
  #traded = 0;
  #costs = 0;

  constructor(settings: BrokerSettings, journal: Journal) {
    this.ledger = new Ledger(settings.market, settings.cash, settings.lotSize);
    this.equity = settings.cash;
    this.#settings = settings;
    this.#journal = journal;
    this.#calendar = calendarOf(settings.market);
  }

  advanceTo(index: number): void {
    this.#traded = 0;
    this.#costs = 0;
    if (this.index >= 0) this.#accrueInterest();
    this.index = index;
    this.#applyActions();
    if (this.ledger.hasOrders) this.#fillOrders();
    this.#settleDelistings();
    this.#mark();
    this.#journal.equity.push(this.equity);
    this.#journal.cash.push(this.ledger.cash);
    this.#journal.traded.push(this.#traded);
    this.#journal.costs.push(this.#costs);
  }

  #accrueInterest(): void {
    const { riskFreeRates, costs, barsPerYear } = this.#settings;
    const borrowing = (this.#shortValue * costs.borrowRate) / barsPerYear;
    this.ledger.cash += (this.ledger.cash * riskFreeRates[this.index]) / barsPerYear - borrowing;
    this.#costs += borrowing;
  }

  #applyActions(): void {
    const actions = this.#calendar.actions.get(this.index);
    if (!actions) return;
    const { ledger } = this;
    for (const { id, action } of actions) {
      if (ledger.positions[id].isOpen) ledger.applyAction(ledger.positions[id], action);
    }
  }

  #fillOrders(): void {
    const { ledger, index } = this;
    const { open } = ledger;
    const { days } = this.#settings.market;
    const sales: Position[] = [];
    const purchases: Position[] = [];
    ledger.hasOrders = false;
    for (let i = 0; i < open.length; i++) {
      const position = open[i];
      const { security, pending } = position;
      if (pending === 0) continue;
      const bar = barOn(security, days, index);
      if (bar < 0) {
        ledger.hasOrders = true;
        continue;
      }
      position.bar = bar;
      position.quote = (security.open ?? security.close)[bar];
      position.quantity = pending;
      if (pending < 0) sales.push(position);
      else purchases.push(position);
    }
    this.#price(sales);
    this.#fill(sales);
    this.#fill(this.#cutToCash(purchases));
  }

  /**
   * Shrinks the purchases pro rata until the cash covers them, which with a minimum fee or impact takes several
   * passes. Those that shrink to nothing are cancelled.
   */
  #cutToCash(purchases: readonly Position[]): readonly Position[] {
    const cash = Math.max(this.ledger.cash, 0);
    let left = this.#price(purchases, cash);
    if (left >= 0) return purchases;
    const spare = this.#shrink(purchases, 0, cash);
    for (let scale = 1, margin = 0; left < 0 && spare > 0; margin = 8 * margin || 1e-15) {
      scale *= (spare / (spare - left)) * Math.max(1 - margin, 0);
      left = this.#shrink(purchases, scale, cash);
    }
    for (const position of purchases) if (position.quantity === 0) this.ledger.cancel(position);
    return purchases.filter(({ quantity }) => quantity !== 0);
  }

  /** What covers a short is never cut: its proceeds may be spent, and the loss must be able to end. */
  #shrink(purchases: readonly Position[], scale: number, cash: number): number {
    for (const position of purchases) {
      const { pending, shares } = position;
      const cover = scale === 1 ? pending : clamp(-shares, 0, pending);
      position.quantity = cover + roundToLots((pending - cover) * scale, this.#settings.lotSize);
    }
    return this.#price(purchases, cash);
  }

  /** Works out each fill's price and fee, and returns what they would leave of `cash`. */
  #price(positions: readonly Position[], cash = 0): number {
    const { costs } = this.#settings;
    let left = cash;
    for (let i = 0; i < positions.length; i++) {
      const position = positions[i];
      const { quantity } = position;
      const slippage = costs.slippage(position.security, position.bar, quantity);
      const price = position.quote * (quantity < 0 ? 1 - slippage : 1 + slippage);
      const fee = costs.fee(quantity, price);
      position.price = price;
      position.fee = fee;
      left -= quantity * price + fee;
    }
    return left;
  }

  #fill(positions: readonly Position[]): void {
    for (let i = 0; i < positions.length; i++) {
      const position = positions[i];
      const { quantity, price, fee } = position;
      this.ledger.fill(position, quantity, price, fee);
      this.#traded += Math.abs(quantity) * price;
      this.#costs += fee + quantity * (price - position.quote);
    }
    this.#journal.addFills(this.index, positions);
  }

  #settleDelistings(): void {
    const delistings = this.#calendar.delistings.get(this.index);
    if (!delistings) return;
    for (const id of delistings) {
      const position = this.ledger.positions[id];
      if (position.shares !== 0) {
        const message = `${position.symbol} is delisted, and its holding turns into cash at its last close.`;
        this.#journal.addLog(this.index, message);
      }
      this.ledger.delist(position, position.closeAt(this.index));
    }
  }

  #mark(): void {
    const { index } = this;
    const { open } = this.ledger;
    let value = 0;
    let shortValue = 0;
    for (let i = 0; i < open.length; i++) {
      const holding = open[i].shares * open[i].closeAt(index);
      value += holding;
      if (holding < 0) shortValue -= holding;
    }
    this.equity = this.ledger.cash + value;
    this.#shortValue = shortValue;
  }
}
