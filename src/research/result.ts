import type { LedgerEntry, Trade } from "../account/event-log.js";
import { type DatedPositions, toPositions } from "../analytics/holdings.js";
import { excessReturns, simpleReturns } from "../analytics/metrics.js";
import { profitBySector, type SectorProfit, type SymbolProfit } from "../analytics/profit.js";
import { analyseRisk, type RiskAnalysis } from "../analytics/risk-shares.js";
import type { RoundTrip } from "../analytics/round-trips.js";
import type { Chart } from "../core/chart.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import { listInsights } from "../engine/insights/insight-batch.js";
import type { LogLine } from "../engine/journal/journal.js";
import type { DatedTargets } from "../engine/journal/target-log.js";
import type { Run } from "../engine/run.js";
import type { ExplainedRebalance } from "../engine/strategy/attribution.js";
import type { Parameters } from "../engine/strategy/strategy.js";
import { History } from "../market/history.js";
import { type AlphaSummary, summariseAlphas } from "./alpha-summary.js";
import { type Metrics, measureRun } from "./curve-metrics.js";
import { addFinalTargets } from "./final-targets.js";
import { measureProfit } from "./measure-profit.js";
import type { PreparedStrategy } from "./prepared-strategy.js";
import { summariseNotes } from "./result-notes.js";
import { ResultRecords } from "./result-records.js";
import type { Settings } from "./settings.js";

export type { Metrics };

export interface AlphaCharts {
  readonly alpha: string;
  readonly charts: readonly Chart[];
}

export interface BacktestResult {
  readonly name: string;
  readonly isBaseline: boolean;
  /** Whether the strategy places orders itself, or has a risk model that rests exits. */
  readonly placesOrders: boolean;
  /** Whether the market was simulated. */
  readonly simulated: boolean;
  readonly parameters: Parameters;
  readonly metrics: Metrics;
  /** Why the metrics are all `null`, if they are. The curves are then empty. */
  readonly note?: string;
  /** What qualifies the result: caps that were missing, fallbacks taken, views dropped. */
  readonly notes: readonly string[];
  /** The run's days, and for each the value at the close. The first is the initial cash. */
  readonly dates: readonly string[];
  readonly equity: Float64Array;
  readonly cash: Float64Array;
  /** The value of the long and the short positions together. */
  readonly exposure: Float64Array;
  /** What the initial cash alone has grown to. Returns are measured on it, and without contributions it is the equity. */
  readonly unitValue: Float64Array;
  /** For each day, the cash paid in after the initial cash; negative for a withdrawal. */
  readonly deposits: Float64Array;
  /** For each day, the value traded, and the fees, slippage and borrowing paid. */
  readonly traded: Float64Array;
  readonly costs: Float64Array;
  /** For each day, the annual risk-free rate known at its close. */
  readonly riskFreeRates: Float64Array;
  /** How many of the run's days make a year. */
  readonly barsPerYear: number;
  readonly targets: readonly DatedTargets[];
  readonly trades: readonly Trade[];
  /** Every change to cash or shares. The entries add up to the account. */
  readonly ledger: readonly LedgerEntry[];
  /** What was held: on each day that changed it, at each month's end, and on the last day. */
  readonly positions: readonly DatedPositions[];
  /** Profit by symbol, the highest first. With `interest` and `deposits` it adds up to the change in equity. */
  readonly pnl: readonly SymbolProfit[];
  readonly pnlBySector: readonly SectorProfit[];
  /** What cash earned, less what borrowed cash cost. */
  readonly interest: number;
  /** The positions that were closed, in that order. */
  readonly roundTrips: readonly RoundTrip[];
  readonly insights: readonly IssuedInsight[];
  /** One for each rebalance, if the portfolio model explains itself, as `BlackLitterman` does. */
  readonly attributions: readonly ExplainedRebalance[];
  /** The names of the strategy's alphas, whether or not they gave views. */
  readonly alphas: readonly string[];
  /** How each of them did over the run. */
  readonly alphaSummaries: readonly AlphaSummary[];
  /** Each holding's and sector's share of the risk, and predicted beside realised volatility. */
  readonly risk: RiskAnalysis;
  readonly log: readonly LogLine[];
  readonly charts: readonly AlphaCharts[];
  /** @internal */
  readonly records: ResultRecords;
}

/** The lists are built when first read, since a search over many runs reads none of them. */
export function buildResult(
  strategy: PreparedStrategy,
  run: Run,
  settings: Settings,
  firstIndex: number,
): BacktestResult {
  const { journal, broker } = run;
  const { market, barsPerYear } = settings;
  const dates = market.dates.slice(firstIndex, firstIndex + journal.curves.length);
  const { log: events } = broker.ledger;
  const { squaredExposure, ...curves } = journal.curves.read();
  const records = new ResultRecords(run, settings, curves.equity, firstIndex);
  let positions: DatedPositions[] | undefined;
  let pnl: SymbolProfit[] | undefined;
  let roundTrips: RoundTrip[] | undefined;
  let ledger: LedgerEntry[] | undefined;
  let insights: IssuedInsight[] | undefined;
  let targets: DatedTargets[] | undefined;
  let attributions: ExplainedRebalance[] | undefined;
  let alphaSummaries: AlphaSummary[] | undefined;
  let risk: RiskAnalysis | undefined;
  let trades: Trade[] | undefined;
  let charts: AlphaCharts[] | undefined;
  return {
    name: strategy.name,
    isBaseline: strategy.isBaseline,
    placesOrders:
      strategy.stages.rules.onBar !== undefined || strategy.stages.risk.some(({ exits }) => exits),
    simulated: market.simulated,
    parameters: strategy.parameters,
    metrics: measureRun(run, settings, { ...curves, squaredExposure }, firstIndex),
    notes: summariseNotes(run, settings, firstIndex),
    dates,
    ...curves,
    riskFreeRates: settings.riskFreeRates.slice(firstIndex, firstIndex + dates.length),
    barsPerYear,
    interest: broker.ledger.interest,
    alphas: strategy.stages.alphas.map(({ name }) => name),
    log: journal.log,
    get insights(): IssuedInsight[] {
      insights ??= listInsights(journal.insights);
      return insights;
    },
    records,
    get targets(): DatedTargets[] {
      targets ??= journal.targets.read();
      return targets;
    },
    get attributions(): ExplainedRebalance[] {
      attributions ??= addFinalTargets(journal.attributions, records.targets());
      return attributions;
    },
    get alphaSummaries(): AlphaSummary[] {
      alphaSummaries ??= summariseAlphas(this, journal.insights, market, firstIndex + dates.length - 1);
      return alphaSummaries;
    },
    get risk(): RiskAnalysis {
      risk ??= analyseRisk(
        {
          dates,
          unitValue: curves.unitValue,
          holdings: records.holdings(),
          symbols: market.symbols,
          barsPerYear,
        },
        new History(market, firstIndex + dates.length - 1),
      );
      return risk;
    },
    get trades(): Trade[] {
      trades ??= events.trades();
      return trades;
    },
    get ledger(): LedgerEntry[] {
      ledger ??= events.entries();
      return ledger;
    },
    get positions(): DatedPositions[] {
      positions ??= Array.from(records.holdings(), (day) => toPositions(day, market.symbols));
      return positions;
    },
    get pnl(): SymbolProfit[] {
      pnl ??= measureProfit(broker);
      return pnl;
    },
    get pnlBySector(): SectorProfit[] {
      return profitBySector(this.pnl);
    },
    get roundTrips(): RoundTrip[] {
      roundTrips ??= [...records.roundTrips()];
      return roundTrips;
    },
    get charts(): AlphaCharts[] {
      charts ??= collectCharts(strategy);
      return charts;
    },
  };
}

export function collectCharts({ stages }: PreparedStrategy): AlphaCharts[] {
  return stages.alphas
    .map((alpha) => ({ alpha: alpha.name, charts: alpha.charts?.() ?? [] }))
    .filter((entry) => entry.charts.length > 0);
}

/** A run's daily returns, less the risk-free rate. */
export function dailyExcessReturns({ unitValue, riskFreeRates, barsPerYear }: BacktestResult): Float64Array {
  return excessReturns(simpleReturns(unitValue), riskFreeRates, barsPerYear);
}
