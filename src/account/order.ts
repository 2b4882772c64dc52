/** Shares to buy, or to sell if negative, at the next open. */
export interface Order {
  readonly symbol: string;
  readonly quantity: number;
}

/**
 * An order is `open` until it ends in one of the other states. It is `partly-filled` when the cash paid for only
 * some of it, and `replaced` when a later order for the same symbol was merged with it into a new one.
 */
export type OrderStatus = "open" | "filled" | "partly-filled" | "cancelled" | "replaced";

/** An order that the order book has accepted. */
export interface PlacedOrder extends Order {
  /** Orders are numbered from 1, in the order in which they were placed. */
  readonly id: number;
  readonly status: OrderStatus;
}

/** The order book's own record of an order. The book uses it again for a later order once this one is closed. */
export interface OrderRecord {
  id: number;
  readonly symbolId: number;
  quantity: number;
  status: OrderStatus;
}
