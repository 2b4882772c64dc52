import type { LedgerEntry, Trade } from "../account/event-log.js";
import { type DatedPositions, toPositions } from "../analytics/holdings.js";
import { excessReturns, simpleReturns } from "../analytics/metrics.js";
import { profitBySector, type SectorProfit, type SymbolProfit } from "../analytics/profit.js";
import { analyseRisk, type RiskAnalysis } from "../analytics/risk-shares.js";
import type { RoundTrip } from "../analytics/round-trips.js";
import type { Chart } from "../core/chart.js";
import type { Market } from "../data/market.js";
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

export function buildResult(
  strategy: PreparedStrategy,
  run: Run,
  settings: Settings,
  firstIndex: number,
): BacktestResult {
  const { journal, broker } = run;
  const { market, barsPerYear } = settings;
  const dates = market.dates.slice(firstIndex, firstIndex + journal.curves.length);
  const { squaredExposure, ...curves } = journal.curves.read();
  const figures: Omit<BacktestResult, ListName> = {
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
    records: new ResultRecords(run, settings, curves.equity, firstIndex),
  };
  const result = figures as BacktestResult;
  const source: Source = {
    result,
    strategy,
    run,
    market,
    lastIndex: firstIndex + dates.length - 1,
    built: {},
  };
  return Object.defineProperties(Object.defineProperty(result, SOURCE, { value: source }), GETTERS);
}

/** What a result's lists are built from, and those that have been built. */
interface Source {
  readonly result: BacktestResult;
  readonly strategy: PreparedStrategy;
  readonly run: Run;
  readonly market: Market;
  readonly lastIndex: number;
  readonly built: Record<string, unknown>;
}

/** The lists are built when first read, since a search over many runs reads none of them. */
const LISTS = {
  insights: ({ run }) => listInsights(run.journal.insights),
  targets: ({ run }) => run.journal.targets.read(),
  attributions: ({ run, result }) => addFinalTargets(run.journal.attributions, result.records.targets()),
  alphaSummaries: ({ run, result, market, lastIndex }) =>
    summariseAlphas(result, run.journal.insights, market, lastIndex),
  risk({ result: { dates, unitValue, records, barsPerYear }, market, lastIndex }): RiskAnalysis {
    const held = { dates, unitValue, holdings: records.holdings(), symbols: market.symbols, barsPerYear };
    return analyseRisk(held, new History(market, lastIndex));
  },
  trades: ({ run }) => run.broker.ledger.log.trades(),
  ledger: ({ run }) => run.broker.ledger.log.entries(),
  positions: ({ result, market }) =>
    Array.from(result.records.holdings(), (day) => toPositions(day, market.symbols)),
  pnl: ({ run }) => measureProfit(run.broker),
  pnlBySector: ({ result }) => profitBySector(result.pnl),
  roundTrips: ({ result }) => [...result.records.roundTrips()],
  charts: ({ strategy }) => collectCharts(strategy),
} satisfies { [Name in keyof BacktestResult]?: (source: Source) => BacktestResult[Name] };

type ListName = keyof typeof LISTS;

const SOURCE = Symbol("source");

/** All results share these. A getter of a result's own would keep its run alive until V8's next full collection. */
const GETTERS: PropertyDescriptorMap = Object.fromEntries(
  Object.entries(LISTS).map(([name, build]) => {
    function get(this: { [SOURCE]: Source }): unknown {
      const source = this[SOURCE];
      source.built[name] ??= build(source);
      return source.built[name];
    }
    return [name, { get, enumerable: true, configurable: true }];
  }),
);

export function collectCharts({ stages }: PreparedStrategy): AlphaCharts[] {
  return stages.alphas
    .map((alpha) => ({ alpha: alpha.name, charts: alpha.charts?.() ?? [] }))
    .filter((entry) => entry.charts.length > 0);
}

/** A run's daily returns, less the risk-free rate. */
export function dailyExcessReturns({ unitValue, riskFreeRates, barsPerYear }: BacktestResult): Float64Array {
  return excessReturns(simpleReturns(unitValue), riskFreeRates, barsPerYear);
}
