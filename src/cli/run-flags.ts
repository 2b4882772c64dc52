import type { Command } from "commander";
import type { CompareOptions } from "../research/compare.js";
import type { DataFlags } from "./data-flags.js";
import { addDataFlags } from "./data-flags.js";
import type { OutputFlags } from "./flags.js";
import { addOutputFlags, collectNamed, parseNumber, parseNumberOrName } from "./flags.js";

/** Flags that are left out stay undefined, so that the library's defaults are the only ones. */
export interface RunFlags
  extends DataFlags,
    OutputFlags,
    Omit<CompareOptions, "market" | "symbols" | "param" | "contribution" | "onProgress" | "onLog"> {
  readonly param?: Record<string, string>;
  /** A monthly amount, or a file. */
  readonly contribution?: number | string;
}

/** The flags of a run that have nothing to do with trading. */
export function addPeriodFlags(command: Command): Command {
  return addDataFlags(command)
    .optionsGroup("Run:")
    .option("--from <date>", "the first day, as YYYY-MM-DD (default: the first with enough history)")
    .option("--to <date>", "the last day (default: the last in the data)")
    .option(
      "--param <name=value>",
      "set a parameter of the strategy; repeat for more",
      collectNamed("name=value", String),
    )
    .option("--seed <number>", "for every random choice (default: 0)", parseNumber)
    .option(
      "--risk-free <rate>",
      "an annual rate such as 0.04, or a series in percent (default: 0)",
      parseNumberOrName,
    )
    .option("--risk-free-unit <unit>", "of that series: percent, fraction, daily-percent or monthly-percent")
    .option("--benchmark <name>", "a series or symbol to measure against")
    .option("--bars-per-year <number>", "(default: measured from the dates)", parseNumber);
}

/** The flags that shape a run, without those of its output. */
export function addSettingFlags(command: Command): Command {
  return addPeriodFlags(command)
    .option("--no-baselines", "leave out equal-weight, market-cap and markowitz")
    .optionsGroup("Account:")
    .option("--cash <amount>", "the initial cash (default: 1000000)", parseNumber)
    .option(
      "--contribution <amount>",
      "cash paid in each month, negative to withdraw; or a file of dates and amounts",
      parseNumberOrName,
    )
    .option(
      "--leverage <number>",
      "the most gross exposure ÷ equity, with leave to borrow cash (default: no borrowing, and 2)",
      parseNumber,
    )
    .option(
      "--maintenance <fraction>",
      "the equity ÷ gross exposure below which positions are cut (default: 0.25)",
      parseNumber,
    )
    .optionsGroup("Costs:")
    .option("--fee-bps <number>", "fee in basis points of the value traded (default: 1)", parseNumber)
    .option("--fee-per-share <amount>", "(default: 0)", parseNumber)
    .option("--minimum-fee <amount>", "the least fee of a fill (default: 0)", parseNumber)
    .option("--slippage-bps <number>", "(default: 5)", parseNumber)
    .option("--impact <number>", "the coefficient of square-root market impact (default: 0)", parseNumber)
    .option("--borrow-bps <number>", "the annual cost of short positions (default: 30)", parseNumber)
    .option(
      "--margin-bps <number>",
      "the annual cost of borrowed cash, above the risk-free rate (default: 100)",
      parseNumber,
    )
    .option("--lot-size <shares>", "trade multiples of this (default: 1)", parseNumber)
    .option("--fractional", "trade parts of shares");
}

export function addRunFlags(command: Command): Command {
  return addOutputFlags(addSettingFlags(command));
}
