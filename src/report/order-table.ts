import type { OrderPlan } from "../research/orders/orders.js";
import { formatNumber, formatPercent } from "./format.js";
import { formatTable, printable } from "./table.js";
import { SIMULATED } from "./wording.js";

export const sideOf = (quantity: number): string => (quantity < 0 ? "sell" : "buy");
const shares = (quantity: number): string => formatNumber(quantity, Number.isInteger(quantity) ? 0 : 6);

export function formatOrders({
  name,
  date,
  equity,
  positions,
  orders,
  costs,
  cashAfter,
  simulated,
}: OrderPlan): string {
  const positionRows = positions.map(({ symbol, held, weight, target }) => [
    symbol,
    shares(held),
    formatPercent(weight),
    formatPercent(target),
  ]);
  const orderRows = orders.map(({ symbol, quantity, price, cost }) => [
    sideOf(quantity),
    symbol,
    shares(Math.abs(quantity)),
    ...[price, Math.abs(quantity) * price, cost].map((amount) => formatNumber(amount)),
  ]);
  return [
    ...(simulated ? [SIMULATED] : []),
    printable(`${name}, on data up to ${date}. At that close the account is worth ${formatNumber(equity)}.`),
    "",
    formatTable(["Symbol", "Held", "Weight", "Target"], positionRows),
    "",
    orders.length > 0
      ? formatTable(["Order", "Symbol", "Shares", "Close", "Value", "Cost"], orderRows, 2)
      : "There is nothing to trade.",
    "",
    `Estimated costs are ${formatNumber(costs)}, which leaves ${formatNumber(cashAfter)} in cash. No order has been placed.`,
  ].join("\n");
}
