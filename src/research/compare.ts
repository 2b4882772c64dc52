import * as z from "zod";
import { simpleReturns } from "../analytics/metrics.js";
import { type ActivePerformance, activePerformance } from "../analytics/relative-performance.js";
import { type SharpeDifference, sharpeDifferences } from "../analytics/significance/sharpe-difference.js";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import { notesUpTo } from "../data/delistings.js";
import { checkParameters, type Parameters, type StrategySource } from "../engine/strategy/strategy.js";
import type { BenchmarkResult } from "./benchmark.js";
import { holdBenchmark } from "./benchmark.js";
import { type Conditions, recordConditions } from "./conditions.js";
import { attributeToFactors, type FactorAttribution, readFactor } from "./factors.js";
import { planRun } from "./plan.js";
import {
  type PreparedStrategy,
  prepareBaselines,
  prepareStrategy,
  USUAL_BASELINES,
} from "./prepared-strategy.js";
import type { BacktestResult } from "./result.js";
import { type Listeners, type RunOptions, runShape } from "./run-options.js";
import { resolveSettings, type Settings } from "./settings.js";
import { simulate } from "./simulate.js";
import type { Span } from "./span.js";

export interface CompareOptions extends RunOptions {
  /** Default true. */
  readonly baselines?: boolean;
}

export interface FactorOptions {
  /** Series or symbols to regress each portfolio's returns on, such as Kenneth French's `Mkt-RF`. */
  readonly factors?: readonly string[];
}

export interface AgainstMarket extends ActivePerformance {
  readonly strategy: string;
}

export interface Comparison {
  /** The strategies, then `equal-weight`, `market-cap` and `markowitz`, then the strategies' own `baselines`. */
  readonly portfolios: readonly BacktestResult[];
  readonly benchmark?: BenchmarkResult;
  /** For each strategy and baseline. Left out for under 60 daily returns, or where either has no Sharpe ratio. */
  readonly significance: readonly SharpeDifference[];
  /** For each strategy, where the `market-cap` baseline was run and has caps. */
  readonly againstMarket: readonly AgainstMarket[];
  /** Where `factors` were named. */
  readonly factors?: FactorAttribution;
  readonly dates: readonly string[];
  readonly simulated: boolean;
  /** What a reader should know of the data. Each portfolio has notes of its own too. */
  readonly notes: readonly string[];
  readonly conditions: Conditions;
}

export const compareShape = { ...runShape, baselines: z.boolean().default(true) };
const shape = { ...compareShape, factors: z.array(z.string()).min(1).optional() };

/** Runs one or more strategies, and the baselines of the first, on the same days and with the same costs. */
export async function compare(
  strategies: StrategySource | readonly StrategySource[],
  options: CompareOptions & FactorOptions,
): Promise<Comparison> {
  const checked = parseOptions("compare", shape, options);
  const sources = [strategies].flat();
  if (sources.length === 0) throw new InputError("There is no strategy to compare.");
  const settings = resolveSettings(checked);
  for (const name of checked.factors ?? []) readFactor(checked.market, name);
  const prepared = sources.map((source) => prepareStrategy(source, checked.param));
  checkParameters(checked.param, prepared);
  if (checked.baselines) prepared.push(...prepareAllBaselines(sources, checked.param));
  return { ...(await compareStrategies(prepared, settings, checked)), conditions: recordConditions(checked) };
}

export async function compareStrategies(
  prepared: readonly PreparedStrategy[],
  shared: Settings,
  options: Pick<RunOptions, "from" | "to"> & Listeners & FactorOptions,
): Promise<Omit<Comparison, "conditions">> {
  const { settings, span } = planRun(prepared, shared, options);
  const portfolios: BacktestResult[] = [];
  for (const one of withDistinctNames(prepared)) {
    portfolios.push(await simulate([{ strategy: one, ...span }], settings, options));
  }
  const factors = options.factors && attributeToFactors(portfolios, options.factors, settings, span);
  return { ...buildComparison(portfolios, settings, span), factors };
}

/** The first strategy's baselines, and those that the others add of their own. */
function prepareAllBaselines(
  [first, ...others]: readonly StrategySource[],
  param: Parameters,
): PreparedStrategy[] {
  const baselines = prepareBaselines(first, param);
  for (const [place, source] of others.entries()) {
    for (const own of prepareBaselines(source, param).slice(USUAL_BASELINES)) {
      const isTaken = baselines.some(({ name }) => name === own.name);
      baselines.push(isTaken ? { ...own, name: `${own.name} ${place + 2}` } : own);
    }
  }
  return baselines;
}

export function buildComparison(
  portfolios: readonly BacktestResult[],
  settings: Settings,
  span: Span,
): Omit<Comparison, "conditions"> {
  const { firstIndex, lastIndex } = span;
  const { market } = settings;
  const dates = market.dates.slice(firstIndex, lastIndex + 1);
  const significance = sharpeDifferences(portfolios, settings, span);
  const { benchmark, note } = holdBenchmark(settings, span);
  const notes = notesUpTo(market, market.dates[lastIndex]).concat(note ?? []);
  const againstMarket = measureAgainstMarket(portfolios);
  return { portfolios, benchmark, significance, againstMarket, dates, simulated: market.simulated, notes };
}

function measureAgainstMarket(portfolios: readonly BacktestResult[]): AgainstMarket[] {
  const market = portfolios.find(({ name, isBaseline }) => isBaseline && name === "market-cap");
  return portfolios.flatMap(({ name, isBaseline, unitValue, barsPerYear }) =>
    !isBaseline && market?.unitValue.length === unitValue.length
      ? [
          {
            strategy: name,
            ...activePerformance(simpleReturns(unitValue), simpleReturns(market.unitValue), barsPerYear),
          },
        ]
      : [],
  );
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
