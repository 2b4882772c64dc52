import { latestBar, type Market } from "../data/market.js";
import { clamp } from "../math/statistics.js";
import { barOn, type Calendar, calendarOf } from "./calendar.js";
import type { CostModel } from "./costs.js";
import type { Journal } from "./journal.js";
import { Ledger } from "./ledger.js";
import { roundToLots } from "./lots.js";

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
  /** By id: the price before slippage at which today's order fills. */
  readonly #quotes: Float64Array;
  /** Today's purchases, by position in `#buyIds`. */
  readonly #buyIds: Int32Array;
  readonly #buyBars: Int32Array;
  readonly #buyQuantities: Float64Array;
  readonly #buyPrices: Float64Array;
  readonly #buyFees: Float64Array;

  constructor(settings: BrokerSettings, journal: Journal) {
    const symbols = settings.market.symbols.length;
    this.ledger = new Ledger(symbols, settings.cash, settings.lotSize);
    this.equity = settings.cash;
    this.#settings = settings;
    this.#journal = journal;
    this.#calendar = calendarOf(settings.market);
    this.#quotes = new Float64Array(symbols);
    this.#buyIds = new Int32Array(symbols);
    this.#buyBars = new Int32Array(symbols);
    this.#buyQuantities = new Float64Array(symbols);
    this.#buyPrices = new Float64Array(symbols);
    this.#buyFees = new Float64Array(symbols);
  }

  advanceTo(index: number): void {
    this.#traded = 0;
    this.#costs = 0;
    if (this.index >= 0) this.#accrueInterest();
    this.index = index;
    this.#applyActions();
    if (this.ledger.hasOrders) this.#buy(this.#sell());
    this.#settleDelistings();
    this.#mark();
    this.#journal.equity.push(this.equity);
    this.#journal.cash.push(this.ledger.cash);
    this.#journal.traded.push(this.#traded);
    this.#journal.costs.push(this.#costs);
  }

  /** The symbol's latest close; NaN before its first. */
  price(id: number): number {
    const security = this.#settings.market.securities[id];
    const bar = latestBar(security, this.index);
    return bar < 0 ? Number.NaN : security.close[bar];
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
    for (const { id, action } of actions) {
      this.ledger.applyAction(id, action, this.#settings.market.securities[id].close[action.bar - 1]);
    }
  }

  /** Fills today's sales, lines up its purchases, and returns how many of those there are. */
  #sell(): number {
    const { market, costs } = this.#settings;
    const { open, pending } = this.ledger;
    let buys = 0;
    this.ledger.hasOrders = false;
    for (let i = 0; i < open.length; i++) {
      const id = open[i];
      const quantity = pending[id];
      if (quantity === 0) continue;
      const security = market.securities[id];
      const bar = barOn(security, market.days, this.index);
      if (bar < 0) {
        this.ledger.hasOrders = true;
        continue;
      }
      this.#quotes[id] = (security.open ?? security.close)[bar];
      if (quantity < 0) {
        const price = this.#slippedPrice(id, bar, quantity);
        this.#fill(id, quantity, price, costs.fee(quantity, price));
      } else {
        this.#buyIds[buys] = id;
        this.#buyBars[buys++] = bar;
      }
    }
    return buys;
  }

  /**
   * Shrinks the purchases pro rata until the cash covers them, which with a minimum fee or impact takes several
   * passes. What covers a short is never cut: its proceeds may be spent, and the loss must be able to end.
   */
  #buy(buys: number): void {
    if (buys === 0) return;
    const cash = Math.max(this.ledger.cash, 0);
    let left = this.#cashAfterBuying(buys, 1, cash);
    const spare = left < 0 ? this.#cashAfterBuying(buys, 0, cash) : 0;
    for (let scale = 1, margin = 0; left < 0 && spare > 0; margin = 8 * margin || 1e-15) {
      scale *= (spare / (spare - left)) * Math.max(1 - margin, 0);
      left = this.#cashAfterBuying(buys, scale, cash);
    }
    for (let i = 0; i < buys; i++) {
      this.#fill(this.#buyIds[i], this.#buyQuantities[i], this.#buyPrices[i], this.#buyFees[i]);
    }
  }

  #cashAfterBuying(buys: number, scale: number, cash: number): number {
    const { costs, lotSize } = this.#settings;
    let left = cash;
    for (let i = 0; i < buys; i++) {
      const id = this.#buyIds[i];
      const ordered = this.ledger.pending[id];
      const cover = scale === 1 ? ordered : clamp(-this.ledger.shares[id], 0, ordered);
      const quantity = cover === ordered ? ordered : cover + roundToLots((ordered - cover) * scale, lotSize);
      const price = this.#slippedPrice(id, this.#buyBars[i], quantity);
      const fee = costs.fee(quantity, price);
      this.#buyQuantities[i] = quantity;
      this.#buyPrices[i] = price;
      this.#buyFees[i] = fee;
      left -= quantity * price + fee;
    }
    return left;
  }

  #slippedPrice(id: number, bar: number, quantity: number): number {
    const slippage = this.#settings.costs.slippage(this.#settings.market.securities[id], bar, quantity);
    return this.#quotes[id] * (quantity < 0 ? 1 - slippage : 1 + slippage);
  }

  #fill(id: number, quantity: number, price: number, fee: number): void {
    this.ledger.fill(id, quantity, price, fee);
    if (quantity === 0) return;
    this.#traded += Math.abs(quantity) * price;
    this.#costs += fee + quantity * (price - this.#quotes[id]);
    this.#journal.addFill(this.index, id, quantity, price, fee);
  }

  #settleDelistings(): void {
    const delistings = this.#calendar.delistings.get(this.index);
    if (!delistings) return;
    const { symbols } = this.#settings.market;
    for (const id of delistings) {
      if (this.ledger.shares[id] !== 0) {
        const message = `${symbols[id]} is delisted, and its holding turns into cash at its last close.`;
        this.#journal.addLog(this.index, message);
      }
      this.ledger.delist(id, this.price(id));
    }
  }

  #mark(): void {
    const { securities } = this.#settings.market;
    const { index } = this;
    const { open, shares } = this.ledger;
    let value = 0;
    let shortValue = 0;
    for (let i = 0; i < open.length; i++) {
      const security = securities[open[i]];
      const holding = shares[open[i]] * security.close[latestBar(security, index)];
      value += holding;
      if (holding < 0) shortValue -= holding;
    }
    this.equity = this.ledger.cash + value;
    this.#shortValue = shortValue;
  }
}
