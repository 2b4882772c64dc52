import { MarginRules } from "../account/buying-power.js";
import { BarFill } from "../account/fill-model.js";
import { InputError } from "../core/errors.js";
import type { RunSettings } from "../engine/run.js";
import { tradingCosts } from "../execution/trading-costs.js";
import { measureBarsPerYear } from "../market/year-length.js";
import { readLevels } from "./benchmark.js";
import { scheduleCashFlows } from "./cash-flows.js";
import { type RiskFreeRates, readRiskFreeRates } from "./risk-free.js";
import type { CheckedRunOptions } from "./run-options.js";

/** What all the runs of a comparison or search share. `planRun` fits them to the days of one run. */
export interface Settings extends RunSettings, RiskFreeRates {
  /** What they were made from. */
  readonly options: CheckedRunOptions;
  /** By calendar index: the benchmark's total return index, NaN where it has no value. */
  readonly benchmarkLevels?: Float64Array;
}

export function resolveSettings(options: CheckedRunOptions, market = options.market): Settings {
  const { symbols, cash, seed, benchmark, fractional, lotSize } = options;
  if (fractional && lotSize !== 1)
    throw new InputError("Shares cannot be both fractional and traded in lots.");
  const lots = fractional ? 0 : lotSize;
  return {
    options,
    market,
    symbols,
    cash,
    seed,
    barsPerYear: options.barsPerYear ?? measureBarsPerYear(market.days),
    ...readRiskFreeRates(market, options),
    benchmark,
    benchmarkLevels: benchmark === undefined ? undefined : readLevels(market, benchmark, "benchmark"),
    lotSize: lots,
    fills: new BarFill(market),
    buyingPower: new MarginRules(lots, options.leverage, options.maintenance),
    cashFlows: scheduleCashFlows(options.contribution, market),
    costs: tradingCosts(options, market),
  };
}
