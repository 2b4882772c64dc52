import type { Attribution } from "../engine/attribution.js";
import type { Chart } from "../engine/chart.js";
import type { IssuedInsight } from "../engine/insight.js";
import type { DatedTargets, Journal, LogLine, Trade } from "../engine/journal.js";
import type { Parameters } from "../engine/strategy.js";
import { type Activity, activityOf } from "./activity.js";
import type { Contender } from "./contender.js";
import {
  excessReturns,
  type Performance,
  performanceOf,
  type RelativePerformance,
  relativePerformance,
  returnsOf,
} from "./metrics.js";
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
  readonly targets: readonly DatedTargets[];
  readonly trades: readonly Trade[];
  readonly insights: readonly IssuedInsight[];
  /** One for each rebalance, if the portfolio model explains itself, as `BlackLitterman` does. */
  readonly attributions: readonly Attribution[];
  readonly log: readonly LogLine[];
  readonly charts: readonly AlphaCharts[];
}

/** Targets, trades and charts are built when first read, since a search over many runs reads none of them. */
export function resultOf(
  contender: Contender,
  journal: Journal,
  settings: Settings,
  firstIndex: number,
): BacktestResult {
  const { market } = settings;
  const dates = market.dates.slice(firstIndex, firstIndex + journal.equity.length);
  const equity = new Float64Array(journal.equity);
  let targets: DatedTargets[] | undefined;
  let trades: Trade[] | undefined;
  let charts: AlphaCharts[] | undefined;
  return {
    name: contender.name,
    isBaseline: contender.isBaseline,
    simulated: market.simulated,
    parameters: contender.parameters,
    metrics: {
      ...curveMetrics(equity, settings, firstIndex),
      ...activityOf(journal, market.symbols.length, settings.barsPerYear),
    },
    notes: notesOf(journal, dates),
    dates,
    equity,
    cash: new Float64Array(journal.cash),
    traded: new Float64Array(journal.traded),
    costs: new Float64Array(journal.costs),
    insights: journal.insights,
    attributions: journal.attributions,
    log: journal.log,
    get targets(): DatedTargets[] {
      targets ??= journal.targets();
      return targets;
    },
    get trades(): Trade[] {
      trades ??= journal.trades();
      return trades;
    },
    get charts(): AlphaCharts[] {
      charts ??= contender.stages.alphas
        .map((alpha) => ({ alpha: alpha.name, charts: alpha.charts?.() ?? [] }))
        .filter((entry) => entry.charts.length > 0);
      return charts;
    },
  };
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
  const excess = (levels: Float64Array): Float64Array => excessReturns(returnsOf(levels), rates, barsPerYear);
  const benchmark = benchmarkLevels.subarray(firstIndex, firstIndex + equity.length);
  return { ...performance, ...relativePerformance(excess(equity), excess(benchmark), barsPerYear) };
}

function notesOf(journal: Journal, dates: readonly string[]): string[] {
  const rebalances = journal.decisions.filter(({ isRebalance }) => isRebalance).length;
  const notes = [...journal.notes].map(([text, { indices, total }]) => {
    const share = `${indices.size} of ${rebalances} rebalances (${Math.round((100 * indices.size) / rebalances)}%)`;
    const clause = text.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()).replace(/\.$/, "");
    return `At ${share}, ${clause}${total > 0 ? ` (${total} in all)` : ""}.`;
  });
  if (journal.equity[dates.length - 1] <= 0)
    notes.push(`Equity ran out on ${dates.at(-1)}, which ended the run.`);
  else if (journal.fills.length === 0 && dates.length > 1) notes.push("It made no trades.");
  return notes;
}
