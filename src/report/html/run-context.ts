import { parseOptions } from "../../math/options.js";
import { type CheckedRunOptions, type RunOptions, runShape } from "../../research/run-options.js";
import { formatNumber, formatPercent } from "../format.js";
import type { Recipe } from "./repeat.js";

/** The options that the run was given. Those that do not shape a single run, such as `threads`, are ignored. */
export interface ReportOptions extends RunOptions {
  /** The command line to show under "How to repeat it". */
  readonly command?: string;
}

export interface RunContext extends CheckedRunOptions {
  readonly command?: string;
}

export function contextOf(options: ReportOptions): RunContext {
  const given = Object.entries(options ?? {}).filter(([name]) => Object.hasOwn(runShape, name));
  return { ...parseOptions("The report", runShape, Object.fromEntries(given)), command: options.command };
}

export function recipeOf(context: RunContext): Recipe {
  const { command, market, seed, cash, riskFree, symbols, fractional, lotSize } = context;
  const costs = [
    `fee ${context.feeBps} bp`,
    context.feePerShare > 0 && `${context.feePerShare} a share`,
    context.minimumFee > 0 && `at least ${context.minimumFee} a fill`,
    `slippage ${context.slippageBps} bp`,
    context.impact > 0 && `impact ${context.impact}`,
    context.borrowBps > 0 && `borrowing ${context.borrowBps} bp a year`,
  ];
  const shares = fractional ? "fractional shares" : lotSize === 1 ? "whole shares" : `lots of ${lotSize}`;
  const facts = {
    Symbols: symbols?.join(", ") ?? "",
    Account: `${formatNumber(cash, 0)} in cash, ${shares}`,
    Costs: costs.filter(Boolean).join(", "),
    "Risk-free rate": typeof riskFree === "string" ? riskFree : formatPercent(riskFree, 2),
  };
  return { command, market, seed, facts };
}
