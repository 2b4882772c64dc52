import { addUp, PROFIT_PARTS, type Profit } from "../analytics/profit.js";
import type { BacktestResult } from "../research/result.js";
import { formatNumber } from "./format.js";
import { columnTitles, metricCells, metricColumns, ROUND_TRIP_METRICS } from "./metric-columns.js";
import { formatTable } from "./table.js";

// What the terminal says of accounts, beside their returns.

/** Of a long list of symbols, this many are shown from each end. */
const SHOWN = 3;
/** An account that keeps its exposure this near to 100% needs no table to say so. */
const USUAL_DRIFT = 0.03;

const amount = (value: number): string => formatNumber(value, 0);

/** The portfolios' exposures and deposits, where they are not simply fully invested. Then a rule-based strategy's trades. */
export function accountLines(portfolios: readonly BacktestResult[]): string[] {
  const tables = [formatExposures(portfolios), formatDeposits(portfolios)];
  for (const result of portfolios) {
    if (result.placesOrders) tables.push(formatTrades(result), formatProfit(result));
  }
  return tables.flatMap((table) => (table === undefined ? [] : ["", table]));
}

function formatExposures(portfolios: readonly BacktestResult[]): string | undefined {
  const isUnusual = ({ metrics: { meanExposure, meanCash } }: BacktestResult): boolean =>
    Math.abs((meanExposure ?? 1) - 1) > USUAL_DRIFT || Math.abs(meanCash ?? 0) > USUAL_DRIFT;
  if (!portfolios.some(isUnusual)) return undefined;
  const columns = metricColumns("meanCash", "meanExposure", "effectiveAssets");
  const rows = portfolios.map(({ name, metrics }) => [name, ...metricCells(metrics, columns)]);
  return formatTable(["Held", ...columnTitles(columns)], rows);
}

function formatDeposits(portfolios: readonly BacktestResult[]): string | undefined {
  if (!portfolios.some(({ deposits }) => deposits.some(Boolean))) return undefined;
  const columns = metricColumns("moneyWeightedReturn");
  const rows = portfolios.flatMap(({ name, metrics, deposits, equity }) => {
    if (equity.length === 0) return [];
    const paidIn = deposits.reduce((total, paid) => total + Math.max(paid, 0), equity[0] - deposits[0]);
    const withdrawn = deposits.reduce((total, paid) => total - Math.min(paid, 0), 0);
    return [
      [name, ...[paidIn, withdrawn, equity[equity.length - 1]].map(amount), ...metricCells(metrics, columns)],
    ];
  });
  return formatTable(["Cash flows", "Paid in", "Withdrawn", "Final equity", ...columnTitles(columns)], rows);
}

function formatTrades({ name, metrics }: BacktestResult): string {
  return formatTable(
    ["Trades", ...columnTitles(ROUND_TRIP_METRICS)],
    [[name, ...metricCells(metrics, ROUND_TRIP_METRICS)]],
  );
}

export const PROFIT_HEADINGS = ["Profit", "Price", "Dividends", "Fees", "Slippage", "Borrowing"];

/** In the order of `PROFIT_HEADINGS`. */
export function profitAmounts(profit: Profit): number[] {
  return [profit.pnl, ...PROFIT_PARTS.map((part) => profit[part])];
}

function formatProfit({ pnl, interest }: BacktestResult): string | undefined {
  if (pnl.length === 0) return undefined;
  const toRow = (name: string, profit: Profit): string[] => [name, ...profitAmounts(profit).map(amount)];
  const rows = pnl.map((profit) => toRow(profit.symbol, profit));
  const middle = pnl.slice(SHOWN, -SHOWN);
  if (middle.length > 1) rows.splice(SHOWN, middle.length, toRow(`${middle.length} others`, addUp(middle)));
  if (interest !== 0) rows.push(["Interest", amount(interest)]);
  const total = addUp(pnl);
  rows.push(toRow("Total", { ...total, pnl: total.pnl + interest }));
  return formatTable(["Symbol", ...PROFIT_HEADINGS], rows);
}
