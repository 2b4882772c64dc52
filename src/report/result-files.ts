import type { DatedPositions } from "../analytics/holdings.js";
import { PROFIT_PARTS } from "../analytics/profit.js";
import { type Cell, formatCsv } from "../data/csv.js";
import { INSIGHT_FIELDS } from "../engine/insights/insight-fault.js";
import type { Comparison } from "../research/compare.js";

const INSIGHT_COLUMNS = ["date", "alpha", ...INSIGHT_FIELDS] as const;
const TRADE_COLUMNS = ["date", "symbol", "quantity", "price", "fee"] as const;
const PNL_COLUMNS = ["symbol", "sector", "pnl", ...PROFIT_PARTS] as const;
const ROUND_TRIP_COLUMNS = [
  "symbol",
  "side",
  "entryDate",
  "exitDate",
  "quantity",
  "entryPrice",
  "exitPrice",
  "barsHeld",
  "pnl",
  "return",
] as const;
const LEDGER_COLUMNS = ["date", "type", "symbol", "quantity", "price", "cash"] as const;

export const RESULT_FILES = [
  "equity.csv",
  "weights.csv",
  "positions.csv",
  "trades.csv",
  "ledger.csv",
  "pnl.csv",
  "round-trips.csv",
  "insights.csv",
] as const;

/** The curves of every portfolio, and the records of the first. */
export function resultFiles({
  portfolios,
  dates,
  simulated,
}: Comparison): Record<(typeof RESULT_FILES)[number], string> {
  const [strategy] = portfolios;
  const names = portfolios.map(({ name, isBaseline }) =>
    simulated && !isBaseline ? `${name} (simulated)` : name,
  );
  return {
    "equity.csv": formatCsv(
      ["date", ...names],
      dates.map((date, day) => [date, ...portfolios.map(({ equity }) => equity[day])]),
    ),
    "weights.csv": formatCsv(["date", "symbol", "weight"], weightRows(strategy.targets)),
    "positions.csv": formatCsv(["date", "symbol", "weight"], weightRows(strategy.positions)),
    "trades.csv": formatCsv(TRADE_COLUMNS, toRows(strategy.trades, TRADE_COLUMNS)),
    "ledger.csv": formatCsv(LEDGER_COLUMNS, toRows(strategy.ledger, LEDGER_COLUMNS)),
    "pnl.csv": formatCsv(PNL_COLUMNS, toRows(strategy.pnl, PNL_COLUMNS)),
    "round-trips.csv": formatCsv(ROUND_TRIP_COLUMNS, toRows(strategy.roundTrips, ROUND_TRIP_COLUMNS)),
    "insights.csv": formatCsv(INSIGHT_COLUMNS, toRows(strategy.insights, INSIGHT_COLUMNS)),
  };
}

function* weightRows(days: readonly DatedPositions[]): Generator<Cell[]> {
  for (const { date, weights } of days) {
    for (const [symbol, weight] of weights) yield [date, symbol, weight];
  }
}

function* toRows<Column extends string>(
  records: readonly Partial<Record<Column, Cell>>[],
  columns: readonly Column[],
): Generator<Cell[]> {
  for (const record of records) yield columns.map((column) => record[column]);
}
