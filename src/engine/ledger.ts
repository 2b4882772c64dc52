import type { BarAction } from "../data/market.js";
import { roundToLots } from "./lots.js";

/** Cash, shares and waiting orders by symbol id, with one method for each thing that can change them. */
export class Ledger {
  cash: number;
  readonly shares: Float64Array;
  readonly pending: Float64Array;
  /** False only when no order is waiting. */
  hasOrders = false;
  readonly #lotSize: number;
  readonly #isOpen: Uint8Array;
  #open: number[] = [];
  #isTidy = true;

  constructor(symbols: number, cash: number, lotSize: number) {
    this.cash = cash;
    this.shares = new Float64Array(symbols);
    this.pending = new Float64Array(symbols);
    this.#isOpen = new Uint8Array(symbols);
    this.#lotSize = lotSize;
  }

  /** The ids that are held or on order, ascending. */
  get open(): readonly number[] {
    if (!this.#isTidy) this.#tidy();
    return this.#open;
  }

  order(id: number, quantity: number): void {
    this.pending[id] += quantity;
    this.hasOrders = true;
    this.#changed(id);
  }

  /** Settles the symbol's waiting order: `quantity` of it is filled, and the rest cancelled. */
  fill(id: number, quantity: number, price: number, fee: number): void {
    this.cash -= quantity * price + fee;
    this.shares[id] += quantity;
    this.pending[id] = 0;
    this.#changed(id);
  }

  /** Where shares are whole, the fraction that a split leaves over is paid out at the previous close. */
  applyAction(id: number, { split, dividend }: BarAction, previousClose: number): void {
    const exact = this.shares[id] * split;
    this.cash += exact * dividend;
    if (split === 1) return;
    const whole = Math.min(this.#lotSize, 1);
    this.shares[id] = roundToLots(exact, whole);
    this.pending[id] = roundToLots(this.pending[id] * split, whole);
    const fraction = exact - this.shares[id];
    if (fraction * exact > 0) this.cash += fraction * (previousClose / split - dividend);
    this.#changed(id);
  }

  delist(id: number, lastClose: number): void {
    this.fill(id, -this.shares[id], lastClose, 0);
  }

  #changed(id: number): void {
    const isOpen = this.shares[id] !== 0 || this.pending[id] !== 0;
    if (isOpen === (this.#isOpen[id] === 1)) return;
    this.#isOpen[id] = isOpen ? 1 : 0;
    this.#isTidy = false;
  }

  #tidy(): void {
    this.#open = [];
    for (let id = 0; id < this.#isOpen.length; id++) if (this.#isOpen[id] === 1) this.#open.push(id);
    this.#isTidy = true;
  }
}
