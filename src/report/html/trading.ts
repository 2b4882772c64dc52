import type { Trade } from "../../account/event-log.js";
import { cumulativeCosts, cumulativeTurnover } from "../../analytics/activity.js";
import type { Comparison } from "../../research/compare.js";
import type { BacktestResult } from "../../research/result.js";
import { formatNumber } from "../format.js";
import { rounded, sayingCut } from "./compact.js";
import type { Block, Plot, Section, Series } from "./page.js";

const MOST_TRADES = 1000;

function tradeTable(trades: readonly Trade[]): Block {
  const latest = trades.slice(-MOST_TRADES).reverse();
  const digits = latest.every(({ quantity }) => Number.isInteger(quantity)) ? 0 : 4;
  const caption = "Newest first. Prices include slippage. trades.csv has them all.";
  return {
    kind: "table",
    title: "Each trade",
    caption: sayingCut(caption, latest.length, trades.length, "trades"),
    header: ["Date", "Symbol", "Side", "Shares", "Price", "Value", "Fee"],
    textColumns: 3,
    rows: latest.map(({ date, symbol, quantity, price, fee }) => [
      date,
      symbol,
      quantity > 0 ? "buy" : "sell",
      formatNumber(Math.abs(quantity), digits),
      formatNumber(price, price < 1 ? 4 : 2),
      formatNumber(Math.abs(quantity) * price, 0),
      formatNumber(fee),
    ]),
  };
}

function symbolTable(trades: readonly Trade[]): Block {
  const totals = new Map<string, { count: number; bought: number; sold: number; fees: number }>();
  for (const { symbol, quantity, price, fee } of trades) {
    const total = totals.get(symbol) ?? { count: 0, bought: 0, sold: 0, fees: 0 };
    if (total.count++ === 0) totals.set(symbol, total);
    total[quantity > 0 ? "bought" : "sold"] += Math.abs(quantity) * price;
    total.fees += fee;
  }
  const rows = [...totals]
    .sort(([, a], [, b]) => b.bought + b.sold - a.bought - a.sold)
    .map(([symbol, { count, bought, sold, fees }]) => [
      symbol,
      ...[count, bought, sold].map((value) => formatNumber(value, 0)),
      formatNumber(fees),
    ]);
  const caption = "Over the whole run, the most traded first.";
  return {
    kind: "table",
    title: "By symbol",
    caption,
    header: ["Symbol", "Trades", "Bought", "Sold", "Fees"],
    rows,
  };
}

function tradesBlock(trades: readonly Trade[]): Block {
  if (trades.length === 0) return { kind: "notes", title: "Trades", notes: ["There were none."] };
  return { kind: "tabs", title: "Trades", tabs: [tradeTable(trades), symbolTable(trades)] };
}

export function tradingSection({ portfolios }: Comparison, days: readonly number[]): Section {
  const plot = (
    title: string,
    caption: string,
    toValues: (result: BacktestResult) => Series["values"],
  ): Plot => ({
    kind: "plot",
    style: "lines",
    half: true,
    title,
    caption,
    x: days,
    xUnit: "day",
    unit: "percent",
    series: portfolios
      .map((result, colour) => ({
        name: result.name,
        colour,
        faint: result.isBaseline,
        values: toValues(result),
      }))
      .filter(({ values }) => values.length > 0),
  });
  return {
    title: "Trading",
    blocks: [
      plot("Turnover so far", "Half the value traded ÷ equity, without the first purchase.", (result) =>
        rounded(cumulativeTurnover(result), 3),
      ),
      plot("Costs so far", "Fees, slippage and borrowing ÷ equity.", (result) =>
        rounded(cumulativeCosts(result), 5),
      ),
      tradesBlock(portfolios[0].trades),
    ],
  };
}
