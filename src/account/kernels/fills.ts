// Makes fills of market orders, prices them and cuts them. `fills` is always the first of `count` rows.
import { Cells } from "../../math/kernels/cells";
import {
  CLOSING,
  FEE,
  FILL_CELLS,
  IMPACT,
  OPENING,
  PRICE,
  PURCHASE_COUNT,
  PURCHASE_VALUE,
  QUANTITY,
  QUOTE,
  SALE_COUNT,
  SALE_VALUE,
  SYMBOL,
  WORST_PRICE,
} from "./layout";
import { fitToPosition, roundToLots } from "./lots";
import {
  feeBps,
  feePerShare,
  findings,
  minimumFee,
  orders,
  quotes,
  shares,
  slippage,
  symbolCount,
  tally,
} from "./state";

/** Starts a fill for each market order that has a quote. Both sides need room for a row more than there are symbols. */
export function gather(sales: Cells, purchases: Cells): void {
  let saleCount = 0;
  let purchaseCount = 0;
  // Each is written and then counted or not, which spares a branch that the processor cannot predict.
  for (let id = 0; id < symbolCount; id++) {
    sales[saleCount * FILL_CELLS + SYMBOL] = id;
    purchases[purchaseCount * FILL_CELLS + SYMBOL] = id;
    const value = orders[id] * quotes[id];
    saleCount += <i32>(value < 0);
    purchaseCount += <i32>(value > 0);
  }
  findings[SALE_COUNT] = saleCount;
  findings[PURCHASE_COUNT] = purchaseCount;
  findings[SALE_VALUE] = quoteOrders(sales, saleCount);
  findings[PURCHASE_VALUE] = quoteOrders(purchases, purchaseCount);
}

function quoteOrders(fills: Cells, count: i32): f64 {
  let value = 0.0;
  for (let row = 0; row < count; row++) {
    const fill = fills.skip(row * FILL_CELLS);
    const id = fill.whole(SYMBOL);
    fill[QUANTITY] = orders[id];
    fill[QUOTE] = quotes[id];
    fill[WORST_PRICE] = NaN;
    value += orders[id] * quotes[id];
  }
  return abs(value);
}

/** Ends the market orders of the fills' symbols. */
export function clearOrders(fills: Cells, count: i32): void {
  for (let row = 0; row < count; row++) orders[fills.whole(row * FILL_CELLS + SYMBOL)] = 0;
}

/** Works out prices and fees, and returns what the fills leave of `cash`. */
export function price(fills: Cells, count: i32, cash: f64, hasImpact: bool): f64 {
  let left = cash;
  for (let row = 0; row < count; row++) {
    const fill = fills.skip(row * FILL_CELLS);
    const quantity = fill[QUANTITY];
    const slip = hasImpact ? slippage + fill[IMPACT] : slippage;
    let slipped = fill[QUOTE] * (quantity < 0 ? 1 - slip : 1 + slip);
    if ((slipped - fill[WORST_PRICE]) * quantity > 0) slipped = fill[WORST_PRICE];
    const fee = findFee(abs(quantity), abs(quantity) * slipped);
    fill[PRICE] = slipped;
    fill[FEE] = fee;
    left -= quantity * slipped + fee;
  }
  return left;
}

/** The proportional and per-share fees together: at least the minimum, and at most the trade's value. */
function findFee(size: f64, value: f64): f64 {
  const fee = (value * feeBps) / 10000 + size * feePerShare;
  return fee >= minimumFee && fee <= value ? fee : min(max(fee, minimumFee), value);
}

/** Sets each fill's closing and opening parts, and says whether any closes. Two cannot close the same shares. */
export function splitClosing(fills: Cells, count: i32): bool {
  let closesAny = false;
  for (let row = 0; row < count; row++) {
    const fill = fills.skip(row * FILL_CELLS);
    const id = fill.whole(SYMBOL);
    let closing = 0.0;
    if (shares[id] * fill[QUANTITY] < 0) {
      closing = fitToPosition(fill[QUANTITY], shares[id] + tally[id]);
      tally[id] += closing;
      closesAny = true;
    }
    fill[CLOSING] = closing;
    fill[OPENING] = fill[QUANTITY] - closing;
  }
  for (let row = 0; closesAny && row < count; row++) tally[fills.whole(row * FILL_CELLS + SYMBOL)] = 0;
  return closesAny;
}

/** Scales each fill's opening part. */
export function shrink(fills: Cells, count: i32, scale: f64, lotSize: f64): void {
  for (let row = 0; row < count; row++) {
    const fill = fills.skip(row * FILL_CELLS);
    fill[QUANTITY] = fill[CLOSING] + roundToLots(fill[OPENING] * scale, lotSize);
  }
}
