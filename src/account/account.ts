import { SymbolTable } from "../market/symbol-table.js";
import type { Broker } from "./broker.js";
import { roundToLots } from "./lots.js";

/** The portfolio at today's close. */
export interface Account {
  readonly cash: number;
  readonly equity: number;
  /** The symbols that are held or have an order waiting, sorted. */
  readonly symbols: readonly string[];
  /** Orders are in multiples of this many shares; 0 where shares are fractional. */
  readonly lotSize: number;
  /** Fees and slippage as a fraction of the value traded, without per-share fees and impact. */
  readonly costRate: number;
  /** Shares held; negative if short. */
  quantity(symbol: string): number;
  /** Shares ordered and not yet filled. */
  pending(symbol: string): number;
  /** The latest close. */
  price(symbol: string): number;
  /** The holding's value as a fraction of equity. */
  weight(symbol: string): number;
  /** Weight × equity ÷ the latest close, less what is held or pending, rounded towards zero to whole lots. */
  quantityToReach(symbol: string, weight: number): number;
}

/** A trade worth less than this share of equity is rounding noise. */
const SMALLEST_TRADE = 1e-12;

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

  get symbols(): string[] {
    const { ledger, orders, settings } = this.#broker;
    if (orders.isEmpty) return ledger.heldSymbols.slice();
    const ids = new Set([...ledger.held, ...orders.listOpen().map(({ symbolId }) => symbolId)]);
    return [...ids].sort((a, b) => a - b).map((id) => settings.market.symbols[id]);
  }

  get lotSize(): number {
    return this.#broker.settings.lotSize;
  }

  get costRate(): number {
    return this.#broker.settings.costs.proportionalRate;
  }

  quantity(symbol: string): number {
    return this.#broker.ledger.shares(this.#ids.require(symbol));
  }

  pending(symbol: string): number {
    return this.#broker.orders.pending(this.#ids.require(symbol));
  }

  price(symbol: string): number {
    return this.#broker.closes.at(this.#ids.require(symbol), this.#broker.index);
  }

  weight(symbol: string): number {
    const quantity = this.quantity(symbol);
    return quantity === 0 ? 0 : (quantity * this.price(symbol)) / this.equity;
  }

  quantityToReach(symbol: string, weight: number): number {
    const { ledger, orders, closes, index, equity, settings } = this.#broker;
    const id = this.#ids.require(symbol);
    const committed = ledger.shares(id) + orders.pending(id);
    if (weight === 0) return -committed;
    const price = closes.at(id, index);
    const quantity = (weight * equity) / price - committed;
    return Math.abs(quantity) * price < SMALLEST_TRADE * equity ? 0 : roundToLots(quantity, settings.lotSize);
  }
}
