import type { BarAction, Market } from "../data/market.js";
import { roundToLots } from "./lots.js";
import { Position } from "./position.js";
import { SymbolTable } from "./symbol-table.js";

/** Cash, shares and waiting orders, with one method for each thing that can change them. */
export class Ledger {
  /** A field that starts as a number is updated in place, where V8 would otherwise allocate for each value. */
  cash = 0;
  /** By symbol id. */
  readonly positions: readonly Position[];
  /** False only when no order is waiting. */
  hasOrders = false;
  readonly #lotSize: number;
  readonly #ids: SymbolTable;
  #open: Position[] = [];
  #isTidy = true;

  constructor(market: Market, cash: number, lotSize: number) {
    this.cash = cash;
    this.positions = market.securities.map((security, id) => new Position(id, market.symbols[id], security));
    this.#lotSize = lotSize;
    this.#ids = SymbolTable.of(market);
  }

  /** The positions that are held or on order, by ascending id. */
  get open(): readonly Position[] {
    if (!this.#isTidy) this.#tidy();
    return this.#open;
  }

  find(symbol: string): Position | undefined {
    const id = this.#ids.find(symbol);
    return id === undefined ? undefined : this.positions[id];
  }

  order(position: Position, quantity: number): void {
    position.pending += quantity;
    this.hasOrders = true;
    this.#changed(position);
  }

  cancel(position: Position): void {
    position.pending = 0;
    this.#changed(position);
  }

  /** Replaces the waiting order by one for all that is held, whatever its lots. */
  orderClose(position: Position): void {
    this.cancel(position);
    this.order(position, -position.shares);
  }

  /** Settles the waiting order: `quantity` of it is filled, and the rest cancelled. */
  fill(position: Position, quantity: number, price: number, fee: number): void {
    this.cash -= quantity * price + fee;
    position.shares += quantity;
    this.cancel(position);
  }

  /** Where shares are whole, the fraction that a split leaves over is paid out at the previous close. */
  applyAction(position: Position, { split, dividend, bar }: BarAction): void {
    const exact = position.shares * split;
    this.cash += exact * dividend;
    if (split === 1) return;
    const whole = Math.min(this.#lotSize, 1);
    position.shares = roundToLots(exact, whole);
    position.pending = roundToLots(position.pending * split, whole);
    const fraction = exact - position.shares;
    if (fraction * exact > 0) this.cash += fraction * (position.security.close[bar - 1] / split - dividend);
    this.#changed(position);
  }

  delist(position: Position, lastClose: number): void {
    this.fill(position, -position.shares, lastClose, 0);
  }

  #changed(position: Position): void {
    const isOpen = position.shares !== 0 || position.pending !== 0;
    if (isOpen === position.isOpen) return;
    position.isOpen = isOpen;
    this.#isTidy = false;
  }

  #tidy(): void {
    this.#open = this.positions.filter(({ isOpen }) => isOpen);
    this.#isTidy = true;
  }
}
