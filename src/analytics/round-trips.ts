import type { PositionRecord, Positions } from "../account/positions.js";
import type { Market } from "../data/market.js";
import { countBars } from "../market/calendar.js";
import { finiteOrNull } from "./metrics.js";

/** A position from its first share to its last. */
export interface RoundTrip {
  readonly symbol: string;
  readonly side: "long" | "short";
  readonly entryDate: string;
  readonly exitDate: string;
  /** All the shares that were added to it, counted as on its last day. */
  readonly quantity: number;
  /** Averages, after slippage. */
  readonly entryPrice: number;
  readonly exitPrice: number;
  readonly barsHeld: number;
  /** In cash, with dividends and after all costs. */
  readonly pnl: number;
  /** `pnl` ÷ the value of its entries. */
  readonly return: number;
}

/** Of the positions that were closed. An undefined figure is `null`. */
export interface TradeStatistics {
  readonly roundTrips: number | null;
  /** The share of them that made money. */
  readonly winRate: number | null;
  /** The winners' profits ÷ the losers' losses, in cash. */
  readonly profitFactor: number | null;
  /** The mean returns of the winners and of the losers. */
  readonly meanWin: number | null;
  readonly meanLoss: number | null;
  readonly meanBarsHeld: number | null;
}

function netProfit({ proceeds, cost, dividends, fees, borrowing }: PositionRecord): number {
  return proceeds - cost + dividends - fees - borrowing;
}

export function* replayRoundTrips(closed: Iterable<PositionRecord>, market: Market): Generator<RoundTrip> {
  for (const position of closed) {
    const { symbolId, openedAt, closedAt, shares, cost, proceeds } = position;
    const pnl = netProfit(position);
    yield {
      symbol: market.symbols[symbolId],
      side: shares > 0 ? "long" : "short",
      entryDate: market.dates[openedAt],
      exitDate: market.dates[closedAt],
      quantity: Math.abs(shares),
      entryPrice: cost / shares,
      exitPrice: proceeds / shares,
      barsHeld: countBars(market.securities[symbolId], openedAt, closedAt),
      pnl,
      return: pnl / Math.abs(cost),
    };
  }
}

/** Of the positions that were closed from one calendar index to another. */
export function measureTrades(
  positions: Positions,
  { securities }: Market,
  firstIndex = 0,
  lastIndex = Infinity,
): TradeStatistics {
  const wins = { count: 0, pnl: 0, returns: 0 };
  const losses = { ...wins };
  let bars = 0;
  let count = 0;
  positions.forEachClosed((position) => {
    if (position.closedAt < firstIndex || position.closedAt > lastIndex) return;
    count++;
    const pnl = netProfit(position);
    bars += countBars(securities[position.symbolId], position.openedAt, position.closedAt);
    if (pnl === 0) return;
    const side = pnl > 0 ? wins : losses;
    side.count++;
    side.pnl += pnl;
    side.returns += pnl / Math.abs(position.cost);
  });
  return {
    roundTrips: count,
    winRate: finiteOrNull(wins.count / count),
    profitFactor: finiteOrNull(wins.pnl / -losses.pnl),
    meanWin: finiteOrNull(wins.returns / wins.count),
    meanLoss: finiteOrNull(losses.returns / losses.count),
    meanBarsHeld: finiteOrNull(bars / count),
  };
}
