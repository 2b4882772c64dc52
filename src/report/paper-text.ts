import { sum } from "../math/statistics.js";
import type { Slippage } from "../research/paper/evening.js";
import type { PaperEvening, PaperResult } from "../research/paper/paper.js";
import { counted, formatNumber, formatPercent, formatPrice, formatShares, formatSide } from "./format.js";
import type { ReportTable } from "./html/page.js";
import { describeTerms, tabulateOrders, tabulatePositions } from "./order-table.js";
import { formatReportTable, printable } from "./table.js";
import { SIMULATED } from "./wording.js";

// What the terminal and the page say of a paper account.

/** What `--json` prints. */
export function eveningFigures({
  result: _result,
  expectation: _expectation,
  comparison: _comparison,
  ...evening
}: PaperResult): PaperEvening {
  return evening;
}

export function describeAccount({ name, date, opened, equity, cash, result }: PaperResult): string {
  const since =
    date === opened ? "" : ` It has returned ${formatPercent(result.metrics.totalReturn)} since ${opened}.`;
  return `${name}, at the close of ${date}. The account is worth ${formatNumber(equity)}, with ${formatNumber(cash)} in cash.${since}`;
}

/** Whether there is anything to do tonight, and which orders to cancel. */
export function describeTasks({ orders, cancelled, reason }: PaperEvening): string[] {
  const cancellations = cancelled.map(
    (order) =>
      `Cancel the order to ${formatSide(order.quantity)} ${formatShares(Math.abs(order.quantity))} ${order.symbol} (${describeTerms(order)}).`,
  );
  return [
    ...(reason ? [`There are no ${orders.length > 0 ? "new " : ""}orders tonight. ${reason}`] : []),
    ...cancellations,
  ];
}

export function describeSlippage(fills: readonly Slippage[]): string | undefined {
  const matched = fills.filter(({ slippage }) => slippage !== undefined);
  if (matched.length === 0) return undefined;
  const cost = sum(matched.map(({ slippage = 0 }) => slippage));
  const value = sum(matched.map(({ quantity, simulatedPrice = 0 }) => Math.abs(quantity) * simulatedPrice));
  return (
    `Over ${counted(matched.length, "fill")}, the broker's prices were ${formatNumber(Math.abs((10_000 * cost) / value), 1)} bp ` +
    `${cost > 0 ? "worse" : "better"} than the simulated ones, which is ${formatNumber(Math.abs(cost))} in cash.`
  );
}

export function tabulateSlippage(fills: readonly Slippage[]): ReportTable {
  const rows = fills.map(({ date, symbol, quantity, price, simulatedPrice, slippage }) => [
    date,
    symbol,
    formatShares(quantity),
    formatPrice(price),
    simulatedPrice === undefined ? "" : formatPrice(simulatedPrice),
    ...(slippage === undefined || simulatedPrice === undefined
      ? ["", ""]
      : [formatNumber((10_000 * slippage) / Math.abs(quantity * simulatedPrice), 1), formatNumber(slippage)]),
  ]);
  return {
    header: ["Date", "Symbol", "Shares", "Price", "Simulated", "Slippage, bp", "In cash"],
    rows: rows.reverse(),
    textColumns: 2,
  };
}

/** `warnings` come before all else. */
export function formatEvening(paper: PaperResult, warnings: readonly string[]): string {
  const { simulated, positions, orders, fills, slippage } = paper;
  const fillRows = fills.map(({ symbol, quantity, price, fee }) => [
    quantity < 0 ? "sold" : "bought",
    symbol,
    formatShares(Math.abs(quantity)),
    formatPrice(price),
    formatNumber(fee),
  ]);
  const lines = (texts: readonly string[]): string => texts.map(printable).join("\n");
  const parts = [
    lines([...warnings, ...(simulated ? [SIMULATED] : [])]),
    lines([describeAccount(paper)]),
    fills.length > 0 &&
      formatReportTable({
        header: ["Today", "Symbol", "Shares", "Price", "Fee"],
        rows: fillRows,
        textColumns: 2,
      }),
    describeSlippage(slippage),
    positions.length > 0 && formatReportTable(tabulatePositions(positions)),
    lines(describeTasks(paper)),
    orders.length > 0 && `${formatReportTable(tabulateOrders(orders))}\n\nNo order has been placed.`,
  ];
  return parts.filter(Boolean).join("\n\n");
}
