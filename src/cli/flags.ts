import { type Command, InvalidArgumentError } from "commander";
import type { LoadOptions } from "../data/load-options.js";
import type { CompareOptions } from "../research/compare.js";

export interface DataFlags extends Omit<LoadOptions, "cache"> {
  readonly data: string;
}

export interface OutputFlags {
  readonly json?: boolean;
  readonly out?: string;
}

/** Flags that are left out stay undefined, so that the library's defaults are the only ones. */
export interface RunFlags
  extends DataFlags,
    OutputFlags,
    Omit<CompareOptions, "market" | "symbols" | "param" | "onProgress" | "onLog"> {
  readonly param?: Record<string, string>;
}

export const STRATEGY_FILE = "a file whose default export is a Strategy class";

const isNumber = (text: string): boolean => text.trim() !== "" && !Number.isNaN(Number(text));

export function parseNumber(text: string): number {
  if (!isNumber(text)) throw new InvalidArgumentError("It must be a number, such as 1.5.");
  return Number(text);
}

export function splitList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** For a flag that takes `A,B`. Given again, it adds to the list. */
export function parseList(text: string, earlier: readonly string[] = []): string[] {
  const items = splitList(text);
  if (items.length === 0) throw new InvalidArgumentError("Give at least one, with commas between.");
  return [...earlier, ...items];
}

function parseRate(text: string): number | string {
  return isNumber(text) ? Number(text) : text;
}

/** For a flag that takes `name=value`, and is repeated for more. */
export function collectNamed<Value>(
  form: string,
  read: (text: string) => Value | undefined,
): (text: string, earlier?: Record<string, Value>) => Record<string, Value> {
  return (text, earlier = {}) => {
    const [, name, given] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    const value = name === undefined ? undefined : read(given);
    if (value === undefined) throw new InvalidArgumentError(`Write it as ${form}.`);
    if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is given twice.`);
    return { ...earlier, [name]: value };
  };
}

export function addDataFlags(command: Command): Command {
  return command
    .optionsGroup("Data:")
    .option("--data <source>", 'a folder, a file, "yahoo" or "sample"', "sample")
    .option("--symbols <A,B>", "only these symbols", parseList)
    .option("--date-order <order>", '"day-first" or "month-first", where a file leaves it open')
    .option("--decimal-mark <mark>", '"." or ",", where a file leaves it open')
    .option("--close-time <time>", "the exchange's, for the times of posts (default: 16:00)")
    .option(
      "--time-zone <zone>",
      "the exchange's, for posts and bars stamped in UTC (default: America/New_York)",
    );
}

export function addOutputFlags(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .option("--json", "print JSON in place of the table")
    .option("--out <folder>", "write the results and the report there");
}

/** The flags that shape a run, without those of its output. */
export function addSettingFlags(command: Command): Command {
  return addDataFlags(command)
    .optionsGroup("Run:")
    .option("--from <date>", "the first day, as YYYY-MM-DD (default: the first with enough history)")
    .option("--to <date>", "the last day (default: the last in the data)")
    .option("--cash <amount>", "the initial cash (default: 1000000)", parseNumber)
    .option(
      "--param <name=value>",
      "set a parameter of the strategy; repeat for more",
      collectNamed("name=value", String),
    )
    .option("--seed <number>", "for every random choice (default: 0)", parseNumber)
    .option(
      "--risk-free <rate>",
      "an annual rate such as 0.04, or a series in percent (default: 0)",
      parseRate,
    )
    .option("--benchmark <name>", "a series or symbol to measure against")
    .option("--bars-per-year <number>", "(default: 252)", parseNumber)
    .option("--no-baselines", "leave out equal-weight, market-cap and markowitz")
    .optionsGroup("Costs:")
    .option("--fee-bps <number>", "fee in basis points of the value traded (default: 1)", parseNumber)
    .option("--fee-per-share <amount>", "(default: 0)", parseNumber)
    .option("--minimum-fee <amount>", "the least fee of a fill (default: 0)", parseNumber)
    .option("--slippage-bps <number>", "(default: 5)", parseNumber)
    .option("--impact <number>", "the coefficient of square-root market impact (default: 0)", parseNumber)
    .option("--borrow-bps <number>", "the annual cost of short positions (default: 0)", parseNumber)
    .option("--lot-size <shares>", "trade multiples of this (default: 1)", parseNumber)
    .option("--fractional", "trade parts of shares");
}

export function addRunFlags(command: Command): Command {
  return addOutputFlags(addSettingFlags(command));
}
