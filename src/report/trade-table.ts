import type { Trade } from "../account/event-log.js";
import { formatNumber } from "./format.js";
import type { Table } from "./html/page.js";

export function formatPrice(price: number): string {
  return formatNumber(price, price < 1 ? 4 : 2);
}

export function formatShares(quantity: number): string {
  return formatNumber(Math.abs(quantity), Number.isInteger(quantity) ? 0 : 4);
}

/** Newest first. Node builds it for the latest trades, and the page for those of one symbol. */
export function tradeTable(trades: readonly Trade[]): Table {
  const latest = trades.toReversed();
  return {
    kind: "table",
    header: ["Date", "Symbol", "Side", "Shares", "Price", "Value", "Fee"],
    textColumns: 3,
    deciding: ["Symbol", "Side", "Value"],
    symbolColumn: 1,
    rows: latest.map(({ date, symbol, quantity, price, fee }) => [
      date,
      symbol,
      quantity > 0 ? "buy" : "sell",
      formatShares(quantity),
      formatPrice(price),
      formatNumber(Math.abs(quantity) * price, 0),
      formatNumber(fee),
    ]),
  };
}
