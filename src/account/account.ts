import { countBars } from "../market/calendar.js";
import { SymbolTable } from "../market/symbol-table.js";
import type { Broker } from "./broker.js";
import { isEntry, type PlacedOrder } from "./order.js";
import { sizeOrder } from "./sizing.js";

/** The portfolio at today's close. */
export interface Account {
  readonly cash: number;
  readonly equity: number;
  /** What the initial cash has grown to: the equity, without the effect of later deposits and withdrawals. */
  readonly unitValue: number;
  /** The symbols that are held or have an order waiting, sorted. */
  readonly symbols: readonly string[];
  /** The open orders, oldest first. */
  readonly orders: readonly PlacedOrder[];
  /** The most gross exposure ÷ equity that the run allows. */
  readonly maxGross: number;
  /** Whether cash may be borrowed, so that weights may add up to more than 1. */
  readonly canBorrow: boolean;
  /** Orders are in multiples of this many shares; 0 where shares are fractional. */
  readonly lotSize: number;
  /** Fees and slippage as a fraction of the value traded, without per-share fees and impact. */
  readonly costRate: number;
  /** What borrowed cash costs a year, above the risk-free rate. */
  readonly marginRate: number;
  /** Shares held; negative if short. */
  quantity(symbol: string): number;
  /** Shares ordered and not yet filled. Stop-losses and take-profits do not count. */
  pending(symbol: string): number;
  /** The latest close. */
  price(symbol: string): number;
  /** The holding's value as a fraction of equity. */
  weight(symbol: string): number;
  /** The average price paid for the position, after slippage and in today's shares; NaN with no position. */
  entryPrice(symbol: string): number;
  /** The symbol's bars since the one on which the position was opened; 0 on that bar, and with no position. */
  barsHeld(symbol: string): number;
  /**
   * Weight × equity ÷ the latest close, less what is held or on its way, rounded towards zero to whole lots. On their way
   * are market orders and the execution model's limit orders.
   */
  quantityToReach(symbol: string, weight: number): number;
}

/** The weight that a holding will have once the orders that are on their way have filled. */
export function committedWeight(account: Account, symbol: string): number {
  const shares = -account.quantityToReach(symbol, 0);
  return shares === 0 ? 0 : (shares * account.price(symbol)) / account.equity;
}

/** The broker's books, which stages can read through this and cannot change. */
export class AccountView implements Account {
  readonly #broker: Broker;
  readonly #ids: SymbolTable;

  constructor(broker: Broker) {
    this.#broker = broker;
    this.#ids = SymbolTable.of(broker.settings.market);
  }

  get cash(): number {
    return this.#broker.ledger.cash;
  }

  get equity(): number {
    return this.#broker.equity;
  }

  get unitValue(): number {
    return this.#broker.unitValue;
  }

  get orders(): PlacedOrder[] {
    const { orders, settings } = this.#broker;
    return orders.listOpen().map((order) => order.describe(settings.market.symbols));
  }

  get maxGross(): number {
    return this.#broker.settings.buyingPower.maxGross;
  }

  get canBorrow(): boolean {
    return this.#broker.settings.buyingPower.canBorrow;
  }

  get symbols(): string[] {
    return this.#ids.names(this.#broker.listActive());
  }

  get lotSize(): number {
    return this.#broker.settings.lotSize;
  }

  get marginRate(): number {
    return this.#broker.settings.costs.marginRate;
  }

  get costRate(): number {
    return this.#broker.settings.costs.proportionalRate;
  }

  quantity(symbol: string): number {
    return this.#broker.ledger.shares(this.#ids.require(symbol));
  }

  pending(symbol: string): number {
    return this.#broker.orders.countPending(this.#ids.require(symbol), isEntry);
  }

  price(symbol: string): number {
    return this.#broker.closes.at(this.#ids.require(symbol), this.#broker.index);
  }

  weight(symbol: string): number {
    const quantity = this.quantity(symbol);
    return quantity === 0 ? 0 : (quantity * this.price(symbol)) / this.equity;
  }

  entryPrice(symbol: string): number {
    const { ledger } = this.#broker;
    const id = this.#ids.require(symbol);
    return ledger.shares(id) === 0 ? Number.NaN : ledger.positions.entryPrice(id);
  }

  barsHeld(symbol: string): number {
    const { ledger, index, settings } = this.#broker;
    const id = this.#ids.require(symbol);
    return ledger.shares(id) === 0
      ? 0
      : countBars(settings.market.securities[id], ledger.positions.openedAt(id), index);
  }

  quantityToReach(symbol: string, weight: number): number {
    const { closes, index, equity, settings } = this.#broker;
    const id = this.#ids.require(symbol);
    return sizeOrder(weight, this.#broker.countCommitted(id), closes.at(id, index), equity, settings.lotSize);
  }
}
