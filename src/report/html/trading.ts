import { cumulativeCosts, cumulativeTurnover } from "../../analytics/activity.js";
import { addUp } from "../../analytics/profit.js";
import type { Comparison } from "../../research/compare.js";
import type { BacktestResult } from "../../research/result.js";
import { formatNumber, formatPercent, formatPrice, formatShares } from "../format.js";
import { ROUND_TRIP_METRICS } from "../metric-columns.js";
import { tradeTable } from "../trade-table.js";
import { inWords } from "../wording.js";
import { captionTruncated, rounded, takeLast } from "./compact.js";
import { portfolioSeries } from "./curves.js";
import { metricTable } from "./metric-table.js";
import type { Block, Plot, Section, Series } from "./page.js";
import { cashFormat } from "./profit.js";

const MOST_TRADES = 1000;
const MOST_ROUND_TRIPS = 2000;

function costsLead(result: BacktestResult): Block {
  const { fees, slippage, borrowing } = addUp(result.pnl);
  const cash = cashFormat(result);
  const parts = [
    `${cash(-fees)} in fees`,
    `${cash(-slippage)} in slippage`,
    ...(borrowing === 0 ? [] : [`${cash(-borrowing)} to borrow shares`]),
  ];
  const rate =
    result.metrics.costs === null ? "" : `, or ${formatPercent(result.metrics.costs, 2)} of equity a year`;
  return {
    kind: "lead",
    text: `Trading cost ${cash(-fees - slippage - borrowing)}${rate}: ${inWords(parts)}.`,
  };
}

function roundTripTable(result: BacktestResult): Block {
  const latest = takeLast(result.records.roundTrips(), MOST_ROUND_TRIPS).reverse();
  const caption =
    "Each closed position, from its first share to its last, newest first. round-trips.csv has them all.";
  return {
    kind: "table",
    title: "Round trips",
    caption: captionTruncated(caption, latest.length, result.metrics.roundTrips ?? 0, "round trips"),
    header: ["Symbol", "Side", "Opened", "Closed", "Shares", "Entry", "Exit", "Bars", "Profit", "Return"],
    textColumns: 4,
    deciding: ["Profit", "Return", "Closed"],
    symbolColumn: 0,
    rows: latest.map((trip) => [
      ...[trip.symbol, trip.side, trip.entryDate, trip.exitDate, formatShares(Math.abs(trip.quantity))],
      ...[formatPrice(trip.entryPrice), formatPrice(trip.exitPrice), formatNumber(trip.barsHeld, 0)],
      ...[cashFormat(result)(trip.pnl), formatPercent(trip.return)],
    ]),
  };
}

/** The latest trades, each symbol's totals, and the round trips. */
function tradesBlock(result: BacktestResult): Block {
  const totals = new Map<string, { count: number; bought: number; sold: number }>();
  let count = 0;
  for (const trade of result.records.trades()) {
    const total = totals.get(trade.symbol) ?? { count: 0, bought: 0, sold: 0 };
    if (total.count++ === 0) totals.set(trade.symbol, total);
    total[trade.quantity > 0 ? "bought" : "sold"] += Math.abs(trade.quantity) * trade.price;
    count++;
  }
  if (count === 0) return { kind: "notes", title: "Trades", notes: ["There were none."] };
  const latest = takeLast(result.records.trades(), MOST_TRADES);
  const caption = "Newest first. Prices include slippage. trades.csv has them all.";
  const each: Block = {
    ...tradeTable(latest),
    title: "Each trade",
    isTrades: true,
    caption: captionTruncated(
      caption,
      latest.length,
      count,
      "trades, but filtering by a symbol finds its earlier ones too",
    ),
  };
  const bySymbol: Block = {
    kind: "table",
    title: "By symbol",
    caption: "Over the whole run, the most traded first.",
    header: ["Symbol", "Trades", "Bought", "Sold"],
    symbolColumn: 0,
    rows: [...totals]
      .sort(([, a], [, b]) => b.bought + b.sold - a.bought - a.sold)
      .map(([symbol, total]) => [symbol, ...Object.values(total).map((value) => formatNumber(value, 0))]),
  };
  const trips = result.metrics.roundTrips ? [roundTripTable(result)] : [];
  return { kind: "tabs", title: "Trades", tabs: [each, bySymbol, ...trips] };
}

/** Folded, unless the strategy places its own orders. A rebalanced holding seldom closes, so these say little of it. */
function roundTripFigures(portfolios: readonly BacktestResult[]): Block[] {
  if (!portfolios[0].metrics.roundTrips) return [];
  const table = metricTable(
    "Closed positions",
    portfolios.filter(({ isBaseline }) => !isBaseline),
    ROUND_TRIP_METRICS,
  );
  return [{ ...table, deciding: ["Win rate", "Profit factor"], folded: !portfolios[0].placesOrders }];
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
    series: portfolioSeries(portfolios, toValues),
  });
  return {
    title: "Trading",
    blocks: [
      costsLead(portfolios[0]),
      plot("Turnover so far", "Half the value traded ÷ equity, without the first purchase.", (result) =>
        rounded(cumulativeTurnover(result), 3),
      ),
      plot("Costs so far", "Fees, slippage and borrowing ÷ equity.", (result) =>
        rounded(cumulativeCosts(result), 5),
      ),
      ...roundTripFigures(portfolios),
      tradesBlock(portfolios[0]),
    ],
  };
}
