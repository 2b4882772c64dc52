import type { PositionRecord } from "../account/positions.js";
import { append } from "../core/lists.js";
import { sum } from "../math/statistics.js";

/** In cash. The parts add up to `pnl`, so costs are negative. */
export interface Profit {
  readonly pnl: number;
  /** From changes in price, before slippage, whether or not the position has been closed. */
  readonly price: number;
  readonly dividends: number;
  readonly fees: number;
  readonly slippage: number;
  readonly borrowing: number;
}

export interface SectorProfit extends Profit {
  /** Left out for the symbols that have none. */
  readonly sector?: string;
}

export interface SymbolProfit extends SectorProfit {
  readonly symbol: string;
}

export const PROFIT_PARTS = ["price", "dividends", "fees", "slippage", "borrowing"] as const;

/** A row for each symbol that was ever held, the most profitable first. */
export function profitBySymbol(
  lists: readonly Iterable<PositionRecord>[],
  symbols: readonly string[],
  findSector: (symbol: string) => string | undefined,
): SymbolProfit[] {
  const totals = new Map<string, Record<(typeof PROFIT_PARTS)[number], number>>();
  for (const positions of lists) {
    for (const { symbolId, proceeds, cost, dividends, fees, slippage, borrowing } of positions) {
      const total = totals.get(symbols[symbolId]) ?? {
        price: 0,
        dividends: 0,
        fees: 0,
        slippage: 0,
        borrowing: 0,
      };
      totals.set(symbols[symbolId], total);
      total.price += proceeds - cost + slippage;
      total.dividends += dividends;
      total.fees -= fees;
      total.slippage -= slippage;
      total.borrowing -= borrowing;
    }
  }
  const rows = [...totals].map(([symbol, total]) => ({
    symbol,
    sector: findSector(symbol),
    ...addUp([total]),
  }));
  return rows.sort((a, b) => b.pnl - a.pnl);
}

export function profitBySector(bySymbol: readonly SymbolProfit[]): SectorProfit[] {
  const groups = new Map<string | undefined, SymbolProfit[]>();
  for (const row of bySymbol) append(groups, row.sector, row);
  return [...groups].map(([sector, rows]) => ({ sector, ...addUp(rows) })).sort((a, b) => b.pnl - a.pnl);
}

export function addUp(rows: readonly Omit<Profit, "pnl">[]): Profit {
  const totals = PROFIT_PARTS.map((part) => sum(rows.map((row) => row[part])));
  const [price, dividends, fees, slippage, borrowing] = totals;
  return { pnl: sum(totals), price, dividends, fees, slippage, borrowing };
}
