import type { BarAction, Security } from "../data/market.js";
import type { Transfer } from "./events.js";
import { roundToLots } from "./kernels/lots.js";
import type { OrderRecord } from "./order.js";
import type { OrderBook } from "./order-book.js";

/** A quantity after a split. Unless shares are fractional, it is rounded towards zero to whole shares. */
function splitQuantity(quantity: number, split: number, lotSize: number): number {
  return roundToLots(quantity * split, Math.min(lotSize, 1));
}

/** Restates an open order in the new shares. */
export function splitOrder(book: OrderBook, order: OrderRecord, split: number, lotSize: number): void {
  order.limit /= split;
  order.stop /= split;
  order.stopLoss /= split;
  order.takeProfit /= split;
  book.resize(order, splitQuantity(order.quantity, split, lotSize));
}

/** The new shares, and the cash for a fraction of a share that is left over, valued at the previous close. */
export function splitShares(
  symbolId: number,
  shares: number,
  { close }: Security,
  { split, bar }: BarAction,
  lotSize: number,
): Transfer {
  const after = splitQuantity(shares, split, lotSize);
  const fraction = shares * split - after;
  const price = close[bar - 1] / split;
  return {
    type: "split",
    symbolId,
    quantity: after - shares,
    price,
    cash: fraction * shares > 0 ? fraction * price : 0,
  };
}

/** A short position pays the dividend. */
export function payDividend(symbolId: number, shares: number, { dividend }: BarAction): Transfer {
  return { type: "dividend", symbolId, quantity: 0, price: dividend, cash: shares * dividend };
}

/** Each share is paid its last close, with the return of the delisting where the data gives one. */
export function delist(symbolId: number, shares: number, { close, delistingReturn = 0 }: Security): Transfer {
  const price = close[close.length - 1] * (1 + delistingReturn);
  return { type: "delisting", symbolId, quantity: -shares, price, cash: shares * price };
}
