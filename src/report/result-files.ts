import type { DatedPositions, HeldColumns } from "../analytics/holdings.js";
import { PROFIT_PARTS } from "../analytics/profit.js";
import type { FileContents } from "../core/draft-folder.js";
import { type Cell, streamCsv } from "../data/csv.js";
import { INSIGHT_FIELDS } from "../engine/insights/insight-fault.js";
import type { Comparison } from "../research/compare.js";
import { weightRows } from "./weights/weight-rows.js";

const INSIGHT_COLUMNS = ["date", "alpha", ...INSIGHT_FIELDS] as const;
const WEIGHT_COLUMNS = ["date", "symbol", "weight"] as const;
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

/** The curves of every portfolio and of the benchmark, and the records of the first. */
export function resultFiles({
  portfolios,
  benchmark,
  dates,
  simulated,
}: Comparison): Record<(typeof RESULT_FILES)[number], FileContents> {
  const [strategy] = portfolios;
  const { records } = strategy;
  const { symbols } = records.market;
  const held = benchmark ? [benchmark] : [];
  const names = portfolios.map(({ name, isBaseline }) =>
    simulated && !isBaseline ? `${name} (simulated)` : name,
  );
  return {
    "equity.csv": streamCsv(
      ["date", ...names, ...held.map(({ name }) => (names.includes(name) ? `${name} (benchmark)` : name))],
      dates.map((date, day) => [date, ...[...portfolios, ...held].map(({ equity }) => equity[day])]),
    ),
    "weights.csv": streamWeights(toColumns(records.targets(), symbols), symbols),
    "positions.csv": streamWeights(records.holdings(), symbols),
    "trades.csv": streamCsv(TRADE_COLUMNS, toRows(records.trades(), TRADE_COLUMNS)),
    "ledger.csv": streamCsv(LEDGER_COLUMNS, toRows(records.ledger(), LEDGER_COLUMNS)),
    "pnl.csv": streamCsv(PNL_COLUMNS, toRows(strategy.pnl, PNL_COLUMNS)),
    "round-trips.csv": streamCsv(ROUND_TRIP_COLUMNS, toRows(records.roundTrips(), ROUND_TRIP_COLUMNS)),
    "insights.csv": streamCsv(INSIGHT_COLUMNS, toRows(records.insights(), INSIGHT_COLUMNS)),
  };
}

function* toColumns(days: Iterable<DatedPositions>, symbols: readonly string[]): Generator<HeldColumns> {
  const ids = new Map(symbols.map((symbol, id) => [symbol, id]));
  for (const { date, weights } of days) {
    const own = [...weights.keys()].map((symbol) => ids.get(symbol) as number);
    yield { date, ids: new Int32Array(own), weights: new Float64Array([...weights.values()]) };
  }
}

function* streamWeights(
  days: Iterable<HeldColumns>,
  symbols: readonly string[],
): Generator<string | Uint8Array> {
  yield* streamCsv(WEIGHT_COLUMNS, []);
  yield* weightRows(days, symbols);
}

function* toRows<Column extends string>(
  records: Iterable<Partial<Record<Column, Cell>>>,
  columns: readonly Column[],
): Generator<Cell[]> {
  for (const record of records) yield columns.map((column) => record[column]);
}
