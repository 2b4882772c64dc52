import type { Command } from "commander";
import { addDataFlags } from "../data-flags.js";
import { addOutputFlags, parseList, parseNumber, parseNumberOrName } from "../flags.js";

export function addForecastCommand(parent: Command): void {
  const command = parent
    .command("forecast")
    .description("score models' forecasts of the next close, beside the forecast of no change");
  addDataFlags(command)
    .optionsGroup("Forecasts:")
    .option("--model <A,B>", "any of arima, lstm, informer and itransformer (default: all)", parseList)
    .option("--from <date>", "the first test day, as YYYY-MM-DD (default: a year before the last)")
    .option("--to <date>", "the last test day (default: the last in the data)")
    .option("--window-bars <number>", "the most bars that a fit learns from (default: 1260)", parseNumber)
    .option(
      "--refit <schedule>",
      "the bars between fits, monthly, quarterly or never (default: 252)",
      parseNumberOrName,
    )
    .option("--seed <number>", "for every random choice (default: 0)", parseNumber)
    .option("--no-cache", "neither read nor store fitted models");
  addOutputFlags(command).action(async (flags) => (await import("../forecast.js")).forecast(flags));
}
