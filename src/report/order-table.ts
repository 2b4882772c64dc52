import type { OrderPlan } from "../research/orders/orders.js";
import type { PlannedOrder, PlannedPosition } from "../research/orders/planned.js";
import { counted, formatNumber, formatPercent, formatPrice, formatShares, formatSide } from "./format.js";
import type { ReportTable } from "./html/page.js";
import { formatReportTable, printable } from "./table.js";
import { SIMULATED } from "./wording.js";

export function tabulatePositions(positions: readonly PlannedPosition[]): ReportTable {
  const hasTargets = positions.some(({ target }) => target !== undefined);
  const rows = positions.map(({ symbol, held, weight, target }) => [
    symbol,
    formatShares(held),
    formatPercent(weight),
    ...(hasTargets ? [target === undefined ? "" : formatPercent(target)] : []),
  ]);
  return { header: ["Symbol", "Held", "Weight", ...(hasTargets ? ["Target"] : [])], rows };
}

/** Terms and states get a column only where some order has them. */
export function tabulateOrders(orders: readonly (PlannedOrder & { readonly state?: string })[]): ReportTable {
  const extras = Object.entries({
    Terms: orders.map(describeTerms),
    State: orders.map(({ state = "" }) => state),
  }).filter(([, cells]) => cells.some((cell) => !["", "market", "new"].includes(cell)));
  const rows = orders.map(({ symbol, quantity, price, cost }, i) => [
    formatSide(quantity),
    symbol,
    ...extras.map(([, cells]) => cells[i]),
    formatShares(Math.abs(quantity)),
    ...[price, Math.abs(quantity) * price, cost].map((amount) => formatNumber(amount)),
  ]);
  const header = ["Order", "Symbol", ...extras.map(([title]) => title), "Shares", "Close", "Value", "Cost"];
  return { header, rows, textColumns: 2 + extras.length };
}

export function describeTerms({
  kind,
  limit,
  stop,
  trail,
  at,
  expiresBars,
  stopLoss,
  takeProfit,
}: PlannedOrder): string {
  const terms = [
    kind === undefined && (at === "close" ? "market at the close" : "market"),
    trail && `trailing ${formatPercent(trail)}`,
    stop && `${kind === "stop-loss" ? kind : "stop"} ${formatPrice(stop)}`,
    limit && `${kind === "take-profit" ? kind : "limit"} ${formatPrice(limit)}`,
    expiresBars && `for ${counted(expiresBars, "day")}`,
    stopLoss && `then stop-loss ${formatPrice(stopLoss)}`,
    takeProfit && `then take-profit ${formatPrice(takeProfit)}`,
  ];
  return terms.filter(Boolean).join(", ");
}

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
  return [
    ...(simulated ? [SIMULATED] : []),
    printable(`${name}, on data up to ${date}. At that close the account is worth ${formatNumber(equity)}.`),
    "",
    ...(positions.length > 0 ? [formatReportTable(tabulatePositions(positions)), ""] : []),
    orders.length > 0 ? formatReportTable(tabulateOrders(orders)) : "There is nothing to trade.",
    "",
    `Estimated costs are ${formatNumber(costs)}, which leaves ${formatNumber(cashAfter)} in cash. No order has been placed.`,
  ].join("\n");
}
