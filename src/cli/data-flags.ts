import type { Command } from "commander";
import type { LoadOptions } from "../data/load-options.js";
import { parseList } from "./flags.js";

export interface DataFlags extends Omit<LoadOptions, "cache"> {
  readonly data: string;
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
