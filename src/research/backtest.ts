import { checkParameters, type StrategySource } from "../engine/strategy.js";
import { createContender } from "./contender.js";
import type { BacktestResult } from "./result.js";
import { type CheckedRunOptions, checkRunOptions, type RunOptions } from "./run-options.js";
import { type Settings, settingsOf } from "./settings.js";
import { type Leg, simulate } from "./simulate.js";
import { spanOf } from "./span.js";

/** A fresh strategy, with the settings and days of a run on its own. */
export function prepareRun(
  source: StrategySource,
  options: CheckedRunOptions,
): { leg: Leg; settings: Settings } {
  const settings = settingsOf(options);
  const contender = createContender(source, options.param);
  checkParameters(options.param, [contender]);
  return { leg: { contender, ...spanOf([contender], settings, options) }, settings };
}

/** Runs one strategy, without baselines. */
export async function backtest(strategy: StrategySource, options: RunOptions): Promise<BacktestResult> {
  const { leg, settings } = prepareRun(strategy, checkRunOptions("backtest", options));
  return simulate([leg], settings, options);
}
