import type { Trade } from "../account/event-log.js";
import { formatNumber, formatPrice, formatShares, formatSide } from "./format.js";
import type { Table } from "./html/page.js";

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
      formatSide(quantity),
      formatShares(Math.abs(quantity)),
      formatPrice(price),
      formatNumber(Math.abs(quantity) * price, 0),
      formatNumber(fee),
    ]),
  };
}
