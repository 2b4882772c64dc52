/** The prices at which a position is closed. Whichever fills cancels the other. */
export interface ExitPrices {
  readonly stopLoss?: number;
  readonly takeProfit?: number;
}

/** Shares to buy, or to sell if negative. With no other field, it fills at the next open. */
export interface Order extends ExitPrices {
  readonly symbol: string;
  readonly quantity: number;
  /** It fills only at this price or better. */
  readonly limit?: number;
  /** It waits until the price has risen this far, or fallen this far for a sale. */
  readonly stop?: number;
  /** A stop that follows the best price since it was placed at this distance, as a fraction. */
  readonly trail?: number;
  /** Of the next bar. Default `"open"`. */
  readonly at?: "open" | "close";
  /** The symbol's bars for which a limit or stop rests. Default: until it fills or is cancelled. */
  readonly expiresBars?: number;
}

/** The last two are exits, which never do more than close a position. */
export type OrderKind =
  "market" | "limit" | "stop" | "stop-limit" | "trailing-stop" | "stop-loss" | "take-profit";

/**
 * An order is `open` until it ends in one of the other states. It is `partly-filled` when the account could afford only
 * some of it, and `replaced` when a later market order for the same symbol was merged with it into a new one.
 */
export type OrderStatus = "open" | "filled" | "partly-filled" | "cancelled" | "replaced" | "expired";

/** An order that the order book has accepted, with its prices and its bars as they now stand. */
export interface PlacedOrder extends Order {
  /** Orders are numbered from 1, in the order in which they were placed. */
  readonly id: number;
  readonly kind: OrderKind;
  readonly status: OrderStatus;
}

/** A trade, with the order that it filled. */
export interface OrderFill {
  readonly date: string;
  readonly symbol: string;
  /** Negative for a sale. */
  readonly quantity: number;
  /** After slippage. */
  readonly price: number;
  readonly fee: number;
  readonly orderId: number;
  readonly kind: OrderKind;
}

/** Gives the exits of a position whenever a fill has changed it. */
export type ExitRule = (symbolId: number, shares: number, entryPrice: number) => ExitPrices;

/** The order book's own record of an order. A price that the order does not have is NaN. */
export class OrderRecord {
  id = 0;
  status: OrderStatus = "cancelled";
  quantity = Number.NaN;
  limit = Number.NaN;
  /** A trailing stop moves it. A stop-limit order loses it once it has fired. */
  stop = Number.NaN;
  trail = Number.NaN;
  stopLoss = Number.NaN;
  takeProfit = Number.NaN;
  barsLeft = Infinity;
  atClose = false;
  /** The calendar index before which no price can reach it as it stands. */
  quietUntil = 0;
  /** Kept by the `OrderWatch`. */
  nextLook = 0;
  /** Whether it counts as on its way, when a holding is compared with its target. */
  servesTarget = false;
  /** The other exit of the same entry. */
  sibling: OrderRecord | undefined = undefined;
  /** The rule that placed this exit, if one did. */
  rule: ExitRule | undefined = undefined;

  constructor(
    readonly symbolId: number,
    readonly kind: OrderKind,
  ) {}

  get isExit(): boolean {
    return this.kind === "stop-loss" || this.kind === "take-profit";
  }

  takeTerms(order: Order): void {
    this.quantity = order.quantity;
    this.limit = order.limit ?? Number.NaN;
    this.stop = order.stop ?? Number.NaN;
    this.trail = order.trail ?? Number.NaN;
    this.stopLoss = order.stopLoss ?? Number.NaN;
    this.takeProfit = order.takeProfit ?? Number.NaN;
    this.barsLeft = order.expiresBars ?? Infinity;
    this.atClose = order.at === "close";
  }

  /** A copy for a strategy or a listener, without the fields that do not apply. */
  describe(symbols: readonly string[]): PlacedOrder {
    const { id, kind, quantity, status, limit, stop, trail, stopLoss, takeProfit, barsLeft } = this;
    const placed: Record<string, unknown> = { id, symbol: symbols[this.symbolId], quantity, kind, status };
    if (limit > 0) placed.limit = limit;
    if (stop > 0) placed.stop = stop;
    if (trail > 0) placed.trail = trail;
    if (this.atClose) placed.at = "close";
    if (barsLeft < Infinity) placed.expiresBars = barsLeft;
    if (stopLoss > 0) placed.stopLoss = stopLoss;
    if (takeProfit > 0) placed.takeProfit = takeProfit;
    return placed as unknown as PlacedOrder;
  }
}

export const isEntry = (order: OrderRecord): boolean => !order.isExit;
export const servesTarget = (order: OrderRecord): boolean => order.servesTarget;

/** The record of a checked order. A trailing stop starts from the latest `close`. */
export function recordOrder(symbolId: number, order: Order, close: number): OrderRecord {
  const { quantity, limit = 0, stop = 0, trail = 0 } = order;
  const plainKind = limit > 0 ? "limit" : trail > 0 ? "trailing-stop" : "market";
  const record = new OrderRecord(symbolId, stop > 0 ? (limit > 0 ? "stop-limit" : "stop") : plainKind);
  record.takeTerms(order);
  if (trail > 0) record.stop = close * (1 + Math.sign(quantity) * trail);
  return record;
}
