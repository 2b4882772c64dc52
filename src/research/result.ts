import type { LedgerEntry, Trade } from "../account/event-log.js";
import { type Activity, measureActivity } from "../analytics/activity.js";
import { excessReturns, type Performance, performanceOf, simpleReturns } from "../analytics/metrics.js";
import {
  findSharedDays,
  type RelativePerformance,
  relativePerformance,
} from "../analytics/relative-performance.js";
import type { Chart } from "../core/chart.js";
import type { IssuedInsight } from "../engine/insights/insight.js";
import type { Journal, LogLine } from "../engine/journal/journal.js";
import type { DatedTargets } from "../engine/journal/target-log.js";
import type { Run } from "../engine/run.js";
import type { Attribution } from "../engine/strategy/attribution.js";
import type { Parameters } from "../engine/strategy/strategy.js";
import type { PreparedStrategy } from "./prepared-strategy.js";
import type { Settings } from "./settings.js";

/** The relative ones are there when the run has a benchmark. */
export type Metrics = Performance & Activity & Partial<RelativePerformance>;

export interface AlphaCharts {
  readonly alpha: string;
  readonly charts: readonly Chart[];
}

export interface BacktestResult {
  readonly name: string;
  readonly isBaseline: boolean;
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
  readonly insights: readonly IssuedInsight[];
  /** One for each rebalance, if the portfolio model explains itself, as `BlackLitterman` does. */
  readonly attributions: readonly Attribution[];
  /** The names of the strategy's alphas, whether or not they gave views. */
  readonly alphas: readonly string[];
  readonly log: readonly LogLine[];
  readonly charts: readonly AlphaCharts[];
}

/** Targets, trades, the ledger and charts are built when first read, since a search over many runs reads none of them. */
export function buildResult(
  strategy: PreparedStrategy,
  { journal, broker }: Run,
  settings: Settings,
  firstIndex: number,
): BacktestResult {
  const { market } = settings;
  const dates = market.dates.slice(firstIndex, firstIndex + journal.equity.length);
  const { log: events } = broker.ledger;
  const curves = {
    equity: new Float64Array(journal.equity),
    cash: new Float64Array(journal.cash),
    traded: new Float64Array(journal.traded),
    costs: new Float64Array(journal.costs),
  };
  let ledger: LedgerEntry[] | undefined;
  let targets: DatedTargets[] | undefined;
  let trades: Trade[] | undefined;
  let charts: AlphaCharts[] | undefined;
  return {
    name: strategy.name,
    isBaseline: strategy.isBaseline,
    simulated: market.simulated,
    parameters: strategy.parameters,
    metrics: {
      ...curveMetrics(curves.equity, settings, firstIndex),
      ...measureActivity(curves, journal.targets.rebalances(), settings.barsPerYear),
    },
    notes: summariseNotes(journal, dates, events.fillCount),
    dates,
    ...curves,
    riskFreeRates: settings.riskFreeRates.slice(firstIndex, firstIndex + dates.length),
    barsPerYear: settings.barsPerYear,
    insights: journal.insights,
    attributions: journal.attributions,
    alphas: strategy.stages.alphas.map(({ name }) => name),
    log: journal.log,
    get targets(): DatedTargets[] {
      targets ??= journal.targets.read();
      return targets;
    },
    get trades(): Trade[] {
      trades ??= events.trades();
      return trades;
    },
    get ledger(): LedgerEntry[] {
      ledger ??= events.entries();
      return ledger;
    },
    get charts(): AlphaCharts[] {
      charts ??= strategy.stages.alphas
        .map((alpha) => ({ alpha: alpha.name, charts: alpha.charts?.() ?? [] }))
        .filter((entry) => entry.charts.length > 0);
      return charts;
    },
  };
}

/** A run's daily returns, less the risk-free rate. */
export function dailyExcessReturns({ equity, riskFreeRates, barsPerYear }: BacktestResult): Float64Array {
  return excessReturns(simpleReturns(equity), riskFreeRates, barsPerYear);
}

/** The metrics of an equity curve that starts at `firstIndex`. */
export function curveMetrics(
  equity: Float64Array,
  settings: Settings,
  firstIndex: number,
): Performance & Partial<RelativePerformance> {
  const { barsPerYear, benchmarkLevels } = settings;
  const rates = settings.riskFreeRates.subarray(firstIndex);
  const performance = performanceOf(equity, rates, barsPerYear);
  if (!benchmarkLevels) return performance;
  const benchmark = benchmarkLevels.subarray(firstIndex, firstIndex + equity.length);
  const shared = findSharedDays(benchmark, rates, barsPerYear);
  return { ...performance, ...relativePerformance(equity, benchmark, shared) };
}

function summariseNotes(journal: Journal, dates: readonly string[], fillCount: number): string[] {
  const rebalances = journal.targets.rebalanceCount;
  const notes = [...journal.notes].map(([text, { indices, total, symbols }]) => {
    const share = `${indices.size} of ${rebalances} rebalances (${Math.round((100 * indices.size) / rebalances)}%)`;
    const clause = text.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()).replace(/\.$/, "");
    const named = symbols.size > 0 ? `: ${[...symbols].sort().join(", ")}` : "";
    return `At ${share}, ${clause}${total > 0 ? ` (${total} in all)` : ""}${named}.`;
  });
  if (journal.equity[dates.length - 1] <= 0)
    notes.push(`Equity ran out on ${dates.at(-1)}, which ended the run.`);
  else if (fillCount === 0 && dates.length > 1) notes.push("It made no trades.");
  return notes;
}
