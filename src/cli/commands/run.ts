import { type Command, Option } from "commander";
import { parseList, STRATEGY_FILE } from "../flags.js";
import { addRunFlags, addSettingFlags, type RunFlags } from "../run-flags.js";

export function addRunCommands(program: Command): void {
  program
    .command("init")
    .description("write a starter strategy in the current folder")
    .argument("[file]", "where to write it", "my-strategy.ts")
    .action(async (file: string) => (await import("../init.js")).init(file));

  addRunFlags(program.command("run"))
    .description("backtest one or more strategies beside equal-weight, market-cap and Markowitz baselines")
    .argument("<strategy...>", STRATEGY_FILE)
    .option("--factors <names>", "regress the returns on these series, such as Mkt-RF,SMB,HML,Mom", parseList)
    .addOption(new Option("--watch", "run again whenever the strategy is saved").conflicts("json"))
    .action(async (files: string[], flags: RunFlags) => (await import("../run.js")).run(files, flags));

  addSettingFlags(program.command("explain"))
    .description("show one rebalance: the largest tilts, what caused them, and each alpha's record")
    .argument("<strategy>", STRATEGY_FILE)
    .optionsGroup("Output:")
    .option("--date <date>", "the last rebalance on or before this day (default: the last of the run)")
    .option("--all", "show every symbol, and not only the ten largest tilts")
    .option("--json", "print JSON in place of the tables")
    .action(async (file: string, flags: RunFlags) => (await import("../explain.js")).explain(file, flags));
}
