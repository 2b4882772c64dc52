import type { OrderRecord } from "./order.js";

/** The `symbolId` of an event that concerns only cash. */
export const NO_SYMBOL = -1;

/** A trade that fills an order, or a part of one. The ledger lists it as a `fill` and a `fee`. */
export interface Fill {
  readonly type: "fill";
  readonly order: OrderRecord;
  /** Negative for a sale. */
  readonly quantity: number;
  /** The price before slippage. */
  readonly quote: number;
  /** The price after slippage. */
  readonly price: number;
  readonly fee: number;
}

/** Any other change to cash or shares. `quantity` and `cash` are the changes. */
export interface Transfer {
  readonly type: "deposit" | "dividend" | "split" | "delisting" | "interest" | "borrow" | "correction";
  readonly symbolId: number;
  readonly quantity: number;
  /** What each share was paid or valued at; NaN where no price applies. */
  readonly price: number;
  readonly cash: number;
}

export type LedgerEvent = Fill | Transfer;

export function cashTransfer(type: Transfer["type"], cash: number, symbolId = NO_SYMBOL): Transfer {
  return { type, symbolId, quantity: 0, price: Number.NaN, cash };
}
