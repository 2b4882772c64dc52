import type { Overfitting } from "../../analytics/significance/overfitting.js";
import type { SharpeDifference } from "../../analytics/significance/sharpe-difference.js";
import type { Parameters } from "../../engine/strategy/strategy.js";
import type { Comparison } from "../compare.js";
import type { Conditions } from "../conditions.js";
import type { AlphaCharts, BacktestResult, Metrics } from "../result.js";

export type MetricName = keyof Metrics;

/** A run without its curves and trades. */
export type PortfolioFigures = Pick<BacktestResult, "name" | "isBaseline" | "metrics" | "note" | "notes">;

/** Trading days as `YYYY-MM-DD`, both included. */
export interface DateRange {
  readonly from: string;
  readonly to: string;
}

/** Equity ÷ its first value, on evenly spaced days. It ends early after ruin, and is empty where it was not kept. */
export type CurveSketch = readonly number[];

export interface FailedRun extends Partial<DateRange> {
  readonly parameters: Parameters;
  readonly error: string;
}

/** What `rolling`, `sweep` and `walkForward` all give. */
export interface SearchResult {
  /** The strategy's. */
  readonly name: string;
  /** What decided wins, ranks or choices. */
  readonly metric: MetricName;
  readonly failures: readonly FailedRun[];
  readonly simulated: boolean;
  readonly notes: readonly string[];
  readonly conditions: Conditions;
}

export interface RollingWindow extends DateRange {
  /** Of a named range. */
  readonly name?: string;
  /** The strategy, then its baselines. */
  readonly portfolios: readonly PortfolioFigures[];
  readonly significance: readonly SharpeDifference[];
  /** One for each portfolio. */
  readonly curves: readonly CurveSketch[];
}

export interface Rolling extends SearchResult {
  readonly parameters: Parameters;
  readonly windows: readonly RollingWindow[];
  /** For each portfolio, each metric's median over the windows. */
  readonly medians: readonly Pick<PortfolioFigures, "name" | "metrics">[];
  /** The one of `windows` in which the strategy's `metric` was worst. */
  readonly worst: RollingWindow;
  /** For each baseline, the strategy's wins on `metric`, of the windows in which both have one. */
  readonly wins: readonly { readonly baseline: string; readonly wins: number; readonly windows: number }[];
}

export interface SweepRun {
  readonly parameters: Parameters;
  readonly metrics: Metrics;
}

export interface Sweep extends SearchResult, DateRange {
  /** The parameters that take more than one value. */
  readonly varied: readonly string[];
  /** Those of them whose value changed no run. */
  readonly inert: readonly string[];
  /** The best first. */
  readonly runs: readonly SweepRun[];
  /** Those of the best run. */
  readonly baselines: readonly PortfolioFigures[];
  readonly overfitting: Overfitting;
  /** In the order of `runs`, and of `baselines`. */
  readonly curves: { readonly runs: readonly CurveSketch[]; readonly baselines: readonly CurveSketch[] };
}

export interface Fold {
  readonly train: DateRange;
  readonly test: DateRange;
  /** The best on the training span, and traded on the test span. */
  readonly parameters: Parameters;
  readonly inSample: Metrics;
  readonly outOfSample: Metrics;
}

/** Consecutive folds that one instance of the strategy traded, and the charts of its alphas. */
export interface Spell extends DateRange {
  readonly parameters: Parameters;
  readonly charts: readonly AlphaCharts[];
}

export interface WalkForward extends SearchResult {
  readonly varied: readonly string[];
  readonly anchored: boolean;
  readonly folds: readonly Fold[];
  /** The means of `metric` over the folds that have both, weighted by the days that each traded. */
  readonly inSample: number | null;
  readonly outOfSample: number | null;
  readonly spells: readonly Spell[];
  /** The test spans, traded on one account, beside the baselines. */
  readonly comparison: Comparison;
}
