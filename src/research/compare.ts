import * as z from "zod";
import type { Performance } from "../analytics/metrics.js";
import { type SharpeDifference, sharpeDifferences } from "../analytics/significance/sharpe-difference.js";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import { checkParameters, type StrategySource } from "../engine/strategy/strategy.js";
import { type Conditions, recordConditions } from "./conditions.js";
import { type PreparedStrategy, prepareBaselines, prepareStrategy } from "./prepared-strategy.js";
import { type BacktestResult, curveMetrics } from "./result.js";
import { type Listeners, type RunOptions, runShape } from "./run-options.js";
import { resolveSettings, type Settings } from "./settings.js";
import { simulate } from "./simulate.js";
import { findSpan, type Span } from "./span.js";

export interface CompareOptions extends RunOptions {
  /** Default true. */
  readonly baselines?: boolean;
}

/** The benchmark, held without costs. */
export interface BenchmarkResult {
  readonly name: string;
  /** For each of the comparison's dates, scaled to the initial cash. */
  readonly equity: Float64Array;
  readonly metrics: Performance;
}

export interface Comparison {
  /** The strategies, then `equal-weight`, `market-cap` and `markowitz`. */
  readonly portfolios: readonly BacktestResult[];
  readonly benchmark?: BenchmarkResult;
  /** For each strategy and baseline. Left out for under 60 daily returns, or where either has no Sharpe ratio. */
  readonly significance: readonly SharpeDifference[];
  readonly dates: readonly string[];
  readonly simulated: boolean;
  /** What a reader should know of the data. Each portfolio has notes of its own too. */
  readonly notes: readonly string[];
  readonly conditions: Conditions;
}

export const compareShape = { ...runShape, baselines: z.boolean().default(true) };

/** Runs one or more strategies, and the baselines of the first, on the same days and with the same costs. */
export async function compare(
  strategies: StrategySource | readonly StrategySource[],
  options: CompareOptions,
): Promise<Comparison> {
  const checked = parseOptions("compare", compareShape, options);
  const sources = [strategies].flat();
  if (sources.length === 0) throw new InputError("There is no strategy to compare.");
  const settings = resolveSettings(checked);
  const prepared = sources.map((source) => prepareStrategy(source, checked.param));
  checkParameters(checked.param, prepared);
  if (checked.baselines) prepared.push(...prepareBaselines(sources[0], checked.param));
  return { ...(await compareStrategies(prepared, settings, checked)), conditions: recordConditions(checked) };
}

export async function compareStrategies(
  prepared: readonly PreparedStrategy[],
  settings: Settings,
  options: Pick<RunOptions, "from" | "to"> & Listeners,
): Promise<Omit<Comparison, "conditions">> {
  const span = findSpan(prepared, settings, options);
  const portfolios: BacktestResult[] = [];
  for (const one of withDistinctNames(prepared)) {
    portfolios.push(await simulate([{ strategy: one, ...span }], settings, options));
  }
  return buildComparison(portfolios, settings, span);
}

export function buildComparison(
  portfolios: readonly BacktestResult[],
  settings: Settings,
  span: Span,
): Omit<Comparison, "conditions"> {
  const { firstIndex, lastIndex } = span;
  const { market, benchmark: name, cash } = settings;
  const dates = market.dates.slice(firstIndex, lastIndex + 1);
  const significance = sharpeDifferences(portfolios, settings, span);
  const comparison = { portfolios, significance, dates, simulated: market.simulated, notes: market.notes };
  const levels = settings.benchmarkLevels?.subarray(firstIndex, lastIndex + 1);
  if (!levels || name === undefined) return comparison;
  const missing = levels.filter(Number.isNaN).length;
  if (missing > 0) {
    const note = `The benchmark ${name} lacks ${missing} of the run's ${dates.length} days. Figures against it use the rest.`;
    return { ...comparison, notes: [...market.notes, note] };
  }
  const equity = levels.map((level) => (cash * level) / levels[0]);
  return { ...comparison, benchmark: { name, equity, metrics: curveMetrics(equity, settings, firstIndex) } };
}

/** Baselines keep their names. */
export function withDistinctNames(prepared: readonly PreparedStrategy[]): PreparedStrategy[] {
  const taken = new Set(prepared.filter(({ isBaseline }) => isBaseline).map(({ name }) => name));
  return prepared.map((one) => {
    if (one.isBaseline) return one;
    let name = one.name;
    for (let copy = 2; taken.has(name); copy++) name = `${one.name} ${copy}`;
    taken.add(name);
    return { ...one, name };
  });
}
