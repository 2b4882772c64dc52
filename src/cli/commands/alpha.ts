import type { Command } from "commander";
import { addOutputFlags, parseList, parseNumber, parseNumberOrName, STRATEGY_FILE } from "../flags.js";
import { addPeriodFlags } from "../run-flags.js";

export function addAlphaCommand(program: Command): void {
  const command = program
    .command("alpha")
    .description(
      "measure how well each of a strategy's alphas ranks the returns that follow, with no portfolio",
    )
    .argument("<strategy>", STRATEGY_FILE);
  addPeriodFlags(command)
    .optionsGroup("Study:")
    .option(
      "--horizons <A,B>",
      "the spans of the returns, in bars (default: 1,5,21,63)",
      (text, earlier: number[] = []) => [...earlier, ...parseList(text).map(parseNumber)],
    )
    .option("--quantiles <number>", "(default: 5)", parseNumber)
    .option(
      "--schedule <schedule>",
      "when alphas without a schedule update, such as daily (default: the strategy's rebalance)",
      parseNumberOrName,
    );
  addOutputFlags(command).action(async (file: string, flags) =>
    (await import("../alpha.js")).alpha(file, flags),
  );
}
