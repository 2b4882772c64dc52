import type { Command } from "commander";
import { addDataFlags } from "../data-flags.js";
import { parseList } from "../flags.js";

export function addDataCommands(program: Command): void {
  const data = program.command("data").description("fetch and check market data");

  data
    .command("fetch")
    .description("write or update a data folder from Yahoo Finance")
    .argument("[symbols...]", "as Yahoo spells them; with none, all that the folder was given before")
    .requiredOption("--out <folder>", "the data folder")
    .option("--series <names>", "benchmarks and macro series, such as SPY,^VIX,^IRX", parseList)
    .option(
      "--from <date>",
      "the first date, as YYYY-MM-DD (default: the first stored, or else Yahoo's first)",
    )
    .option("--currency <code>", "the currency of runs, to fetch the rates for (default: the first stock's)")
    .option("--to <date>", "the last date (default: the last finished trading day)")
    .action(async (symbols, flags) => (await import("../fetch-data.js")).fetchData(symbols, flags));

  addDataFlags(data.command("check"))
    .description("list the data's symbols, ranges, gaps and suspect rows")
    .optionsGroup("Output:")
    .option("--json", "print JSON in place of the tables")
    .action(async (flags) => (await import("../check-data.js")).checkData(flags));
}
