import type { Trade } from "../../account/event-log.js";
import { type SymbolHistory, traceSymbols } from "../../analytics/symbol-history.js";
import { append } from "../../core/lists.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import type { BacktestResult } from "../../research/result.js";
import { type SymbolRecord, toColumn } from "../columns.js";
import { SHARE_DIGITS } from "../format.js";
import { toDay } from "./compact.js";
import { pack } from "./pack.js";
import type { Page } from "./page.js";

/** Together these limits come to about 4 MB when packed. */
const MOST_POINTS = 150_000;
const MOST_TRADES = 150_000;
const MOST_VIEWS = 300_000;

/** How often each symbol is named. */
function countBySymbol(
  items: Iterable<{ readonly symbol: string; readonly versus?: string }>,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { symbol, versus } of items) {
    counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
    if (versus !== undefined) counts.set(versus, (counts.get(versus) ?? 0) + 1);
  }
  return counts;
}

/** The most that each symbol may keep, such that those with fewer keep all and the total fits in `room`. */
function fairShare(counts: ReadonlyMap<string, number>, room: number): number {
  const rising = Float64Array.from(counts.values()).sort();
  let left = room;
  for (const [place, count] of rising.entries()) {
    const share = Math.floor(left / (rising.length - place));
    if (count > share) return Math.max(share, 1);
    left -= count;
  }
  return Infinity;
}

function keepLatestTrades(
  trades: Iterable<Trade>,
  counts: ReadonlyMap<string, number>,
): Map<string, Trade[]> {
  const share = fairShare(counts, MOST_TRADES);
  const toCome = new Map(counts);
  const kept = new Map<string, Trade[]>();
  for (const trade of trades) {
    const left = toCome.get(trade.symbol) ?? 0;
    toCome.set(trade.symbol, left - 1);
    if (left <= share) append(kept, trade.symbol, trade);
  }
  return kept;
}

interface ViewLine extends Pick<SymbolRecord["views"][number], "name" | "colour" | "kind"> {
  readonly days: number[];
  readonly values: number[];
  seen: number;
}

/** For each symbol, a line for each alpha, kind of forecast and other leg. A long line keeps evenly spaced views. */
function keepViews(
  insights: Iterable<IssuedInsight>,
  counts: ReadonlyMap<string, number>,
  alphas: readonly string[],
): Map<string, Map<string, ViewLine>> {
  const share = fairShare(counts, MOST_VIEWS);
  const lines = new Map([...counts.keys()].map((symbol) => [symbol, new Map<string, ViewLine>()]));
  const add = (
    { alpha, date, score, expectedReturn = 0 }: IssuedInsight,
    symbol: string,
    sign: number,
    other?: string,
  ): void => {
    const kind = score === undefined ? "expectedReturn" : "score";
    const name = other === undefined ? alpha : `${alpha}, against ${other}`;
    const key = kind === "score" ? name : `%${name}`;
    const own = lines.get(symbol);
    const line = own?.get(key) ?? {
      name,
      colour: Math.max(alphas.indexOf(alpha), 0),
      kind,
      days: [],
      values: [],
      seen: 0,
    };
    if (line.seen === 0) own?.set(key, line);
    if (line.seen++ % Math.max(Math.ceil((counts.get(symbol) ?? 0) / share), 1) > 0) return;
    line.days.push(toDay(date));
    line.values.push(sign * (score ?? expectedReturn));
  };
  for (const insight of insights) {
    add(insight, insight.symbol, 1, insight.versus);
    if (insight.versus !== undefined) add(insight, insight.versus, -1, insight.symbol);
  }
  return lines;
}

function packHistory(
  { days, prices, weights, profits }: SymbolHistory,
  cashDigits: number,
): Pick<SymbolRecord, "days" | "logPrices" | "weights" | "profits"> {
  return {
    days: toColumn(days, 0),
    logPrices: toColumn(prices.map(Math.log), 4),
    weights: toColumn(weights, 4),
    profits: toColumn(profits, cashDigits),
  };
}

function packTrades(trades: readonly Trade[]): SymbolRecord["trades"] {
  const [quantities, prices] = [trades.map(({ quantity }) => quantity), trades.map(({ price }) => price)];
  return {
    days: toColumn(
      trades.map(({ date }) => toDay(date)),
      0,
    ),
    quantities: toColumn(quantities, quantities.every(Number.isInteger) ? 0 : SHARE_DIGITS),
    prices: toColumn(prices, prices.some((price) => price < 1) ? 4 : 2),
    fees: toColumn(
      trades.map(({ fee }) => fee),
      2,
    ),
  };
}

/** A record for each symbol that had a trade, a view or a place in a rebalance. */
export function packSymbols({
  records,
  dates,
  equity,
  alphas,
  attributions,
}: BacktestResult): Page["symbols"] {
  const [tradeCounts, viewCounts] = [countBySymbol(records.trades()), countBySymbol(records.insights())];
  const trades = keepLatestTrades(records.trades(), tradeCounts);
  const views = keepViews(records.insights(), viewCounts, alphas);
  for (const symbols of [viewCounts.keys(), ...attributions.map((each) => each.symbols)]) {
    for (const symbol of symbols) if (!trades.has(symbol)) trades.set(symbol, []);
  }
  const stride = Math.ceil((trades.size * dates.length) / MOST_POINTS);
  const histories = traceSymbols(records.ledger(), trades, { market: records.market, dates, equity }, stride);
  const packed = [...histories].map(([symbol, history]): [string, string] => {
    const record: SymbolRecord = {
      ...packHistory(history, equity[0] < 1000 ? 2 : 0),
      trades: packTrades(trades.get(symbol) ?? []),
      tradeCount: tradeCounts.get(symbol) ?? 0,
      views: [...(views.get(symbol)?.values() ?? [])].map(({ name, colour, kind, days, values }) => ({
        ...{ name, colour, kind },
        days: toColumn(days, 0),
        values: toColumn(values, kind === "score" ? 2 : 4),
      })),
      viewCount: viewCounts.get(symbol) ?? 0,
    };
    return [symbol, pack(record)];
  });
  return { stride, packed };
}
