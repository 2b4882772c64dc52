import { latestBar, type Security } from "../data/market.js";

/** An account's dealings in one symbol. V8 reads an object's fields several times faster than a typed array's entries. */
export class Position {
  readonly id: number;
  readonly symbol: string;
  readonly security: Security;
  shares = 0;
  /** Ordered and not yet filled. */
  pending = 0;
  /** Whether the ledger lists it as held or on order. */
  isOpen = false;
  /** Its latest target weight, and the number of the `TargetSheet` that gave it. */
  target = Number.NaN;
  sheet = 0;
  /** Today's fill, while the broker works it out. The quote is the price before slippage. */
  bar = 0;
  quantity = Number.NaN;
  quote = Number.NaN;
  price = Number.NaN;
  fee = Number.NaN;
  #close = Number.NaN;
  #closeIndex = -1;

  constructor(id: number, symbol: string, security: Security) {
    this.id = id;
    this.symbol = symbol;
    this.security = security;
  }

  /** The latest close at a calendar index; NaN before the first. */
  closeAt(index: number): number {
    if (index !== this.#closeIndex) {
      const bar = latestBar(this.security, index);
      this.#close = bar < 0 ? Number.NaN : this.security.close[bar];
      this.#closeIndex = index;
    }
    return this.#close;
  }
}
