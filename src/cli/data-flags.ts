import { type Command, InvalidArgumentError } from "commander";
import type { LoadOptions } from "../data/load-options.js";
import { parseList } from "./flags.js";

export interface DataFlags extends Omit<LoadOptions, "cache"> {
  readonly data: string;
}

export const ENCODING_FLAG = [
  "--encoding <name>",
  "of text files, such as windows-1252 or gbk (default: utf-8)",
] as const;

/** A heading may hold commas, so only one that comes before a name and `=` starts the next. Given again, it adds. */
function parseColumns(text: string, earlier: DataFlags["columns"] = {}): DataFlags["columns"] {
  const columns = new Map(Object.entries(earlier));
  for (const pair of text.split(/,(?=\s*[\w -]+=)/)) {
    const [, name, heading] = /^\s*([\w -]+?)\s*=(.+)$/s.exec(pair) ?? [];
    if (name === undefined) throw new InvalidArgumentError("Write it as close=Último,volume=Vol.");
    columns.set(name, [columns.get(name) ?? [], heading.trim()].flat());
  }
  return Object.fromEntries(columns);
}

export function addDataFlags(command: Command): Command {
  return command
    .optionsGroup("Data:")
    .option("--data <source>", 'a folder, a file, "yahoo" or "sample"', "sample")
    .option("--symbols <A,B>", "only these symbols", parseList)
    .option("--date-order <order>", '"day-first" or "month-first", where a file leaves it open')
    .option("--decimal-mark <mark>", '"." or ",", where a file leaves it open')
    .option(
      "--columns <name=heading,...>",
      "headings that are not known, as in close=Último,ignore=Var%",
      parseColumns,
    )
    .option(...ENCODING_FLAG)
    .option("--currency <code>", "convert prices, dividends and caps to it, at each day's rate")
    .option("--close-time <time>", "the exchange's, for the times of posts (default: 16:00)")
    .option(
      "--time-zone <zone>",
      "the exchange's, for posts and bars stamped in UTC (default: America/New_York)",
    );
}
