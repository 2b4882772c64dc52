import { type Cell, formatCsv } from "../data/csv.js";
import { INSIGHT_FIELDS } from "../engine/insights/insight-fault.js";
import type { Comparison } from "../research/compare.js";
import type { BacktestResult } from "../research/result.js";

const INSIGHT_COLUMNS = ["date", "alpha", ...INSIGHT_FIELDS] as const;
const TRADE_COLUMNS = ["date", "symbol", "quantity", "price", "fee"] as const;
const LEDGER_COLUMNS = ["date", "type", "symbol", "quantity", "price", "cash"] as const;

export const RESULT_FILES = [
  "equity.csv",
  "weights.csv",
  "trades.csv",
  "ledger.csv",
  "insights.csv",
] as const;

/** The curves of every portfolio, and the targets, trades, ledger and insights of the first. */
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
    "weights.csv": formatCsv(["date", "symbol", "weight"], weightRows(strategy)),
    "trades.csv": formatCsv(TRADE_COLUMNS, toRows(strategy.trades, TRADE_COLUMNS)),
    "ledger.csv": formatCsv(LEDGER_COLUMNS, toRows(strategy.ledger, LEDGER_COLUMNS)),
    "insights.csv": formatCsv(INSIGHT_COLUMNS, toRows(strategy.insights, INSIGHT_COLUMNS)),
  };
}

function* weightRows({ targets }: BacktestResult): Generator<Cell[]> {
  for (const { date, weights } of targets) {
    for (const [symbol, weight] of weights) yield [date, symbol, weight];
  }
}

function* toRows<Column extends string>(
  records: readonly Partial<Record<Column, Cell>>[],
  columns: readonly Column[],
): Generator<Cell[]> {
  for (const record of records) yield columns.map((column) => record[column]);
}
