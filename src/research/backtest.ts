import { notesUpTo } from "../data/delistings.js";
import { checkParameters, type StrategySource } from "../engine/strategy/strategy.js";
import { planRun } from "./plan.js";
import { prepareStrategy } from "./prepared-strategy.js";
import type { BacktestResult } from "./result.js";
import { type CheckedRunOptions, checkRunOptions, type RunOptions } from "./run-options.js";
import { resolveSettings, type Settings } from "./settings.js";
import { type Leg, simulate } from "./simulate.js";

/** A fresh strategy, with the settings and days of a run on its own. */
export function prepareRun(
  source: StrategySource,
  options: CheckedRunOptions,
): { leg: Leg; settings: Settings } {
  const shared = resolveSettings(options);
  const prepared = prepareStrategy(source, options.param);
  checkParameters(options.param, [prepared]);
  const { settings, span } = planRun([prepared], shared, options);
  return { leg: { strategy: prepared, ...span }, settings };
}

/** Runs one strategy, without baselines. */
export async function backtest(strategy: StrategySource, options: RunOptions): Promise<BacktestResult> {
  const { leg, settings } = prepareRun(strategy, checkRunOptions("backtest", options));
  const result = await simulate([leg], settings, options);
  const { market } = settings;
  return Object.assign(result, {
    notes: [...result.notes, ...notesUpTo(market, market.dates[leg.lastIndex])],
  });
}
