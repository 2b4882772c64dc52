import { formatCsv } from "../data/csv.js";
import type { OrderPlan } from "../research/orders/orders.js";
import { SIMULATED } from "./comparison-table.js";
import { formatNumber, formatPercent } from "./format.js";
import { formatTable, printable } from "./table.js";

const sideOf = (quantity: number): string => (quantity < 0 ? "sell" : "buy");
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

/** A row for each order. The quantity of a sale is negative. */
export function ordersCsv({ date, orders, positions }: OrderPlan): string {
  const targets = new Map(positions.map(({ symbol, target }) => [symbol, target]));
  return formatCsv(
    ["date", "symbol", "side", "quantity", "price", "cost", "target"],
    orders.map(({ symbol, quantity, price, cost }) => [
      date,
      symbol,
      sideOf(quantity),
      quantity,
      price,
      cost,
      targets.get(symbol),
    ]),
  );
}
