import { type Command, Option } from "commander";
import type { DateRange } from "../../research/search/results.js";
import { addDataFlags } from "../data-flags.js";
import { collectNamed, parseNumber, STRATEGY_FILE } from "../flags.js";
import type { OrdersFlags } from "../orders.js";
import type { PaperFlags } from "../paper.js";
import { addRunFlags } from "../run-flags.js";
import type { RollingFlags, SweepFlags, WalkForwardFlags } from "../search.js";
import type { WorkerFlags } from "../worker.js";

const collectRange = collectNamed("crash=2020-02-19..2020-03-23", (text): DateRange | undefined => {
  const [, from, to] = /^([\d-]+)(?:\.\.|:)([\d-]+)$/.exec(text) ?? [];
  return from === undefined ? undefined : { from, to };
});

const csvFlag = (): Option => new Option("--csv", "print the orders as CSV").conflicts("json");

/** Gives one of the shared flags the meaning that it has in this command. */
function redescribe(command: Command, flag: string, description: string): Command {
  for (const option of command.options) if (option.long === flag) option.description = description;
  return command;
}

function addSearchCommand(program: Command, name: string): Command {
  const command = addRunFlags(program.command(name))
    .argument("<strategy>", STRATEGY_FILE)
    .optionsGroup("Scale:")
    .option(
      "--threads <number>",
      "(default: one for each core, once the search proves long enough)",
      parseNumber,
    )
    .option("--redis <url>", 'leave the runs to "credence worker" processes')
    .optionsGroup("Search:")
    .option("--metric <name>", "what decides: sharpe, cagr, calmar or any other metric (default: sharpe)");
  return redescribe(
    command,
    "--out",
    "write the results and the report there, and resume from the runs stored there",
  );
}

function addGridCommand(program: Command, name: string): Command {
  const command = addSearchCommand(program, name).option(
    "--samples <number>",
    "try only this many combinations, drawn with --seed",
    parseNumber,
  );
  return redescribe(command, "--param", "values to try, as states=2,3,4 or bars=20..250:10; repeat for more");
}

export function addResearchCommands(program: Command): void {
  addSearchCommand(program, "rolling")
    .description("backtest a strategy and its baselines afresh in each of many windows")
    .option("--window <length>", "such as 2y, 6m, 4w or 90d (default: 2y)")
    .option("--step <length>", "from one window to the next (default: 6m)")
    .option("--range <name=from..to>", "a named window; repeat for more", collectRange)
    .action(async (file: string, flags: RollingFlags) =>
      (await import("../search.js")).runRolling(file, flags),
    );

  addGridCommand(program, "sweep")
    .description("rank a grid of parameters, and test the best run for overfitting")
    .action(async (file: string, flags: SweepFlags) => (await import("../search.js")).runSweep(file, flags));

  addGridCommand(program, "walk-forward")
    .description("choose parameters on each training span, and trade the next span with them")
    .option("--train <length>", "(default: 3y)")
    .option("--test <length>", "(default: 1y)")
    .option("--anchored", "start every training span on the first day")
    .action(async (file: string, flags: WalkForwardFlags) =>
      (await import("../search.js")).runWalkForward(file, flags),
    );

  const orders = addRunFlags(program.command("orders"))
    .description("print the orders that take your holdings to the strategy's latest targets")
    .argument("<strategy>", STRATEGY_FILE)
    .addOption(csvFlag())
    .optionsGroup("Account:")
    .option(
      "--holdings <file>",
      "a table of symbol and quantity, or a broker's export (default: no holdings)",
    )
    .action(async (file: string, flags: OrdersFlags) =>
      (await import("../orders.js")).runOrders(file, flags),
    );
  redescribe(orders, "--cash", "the cash beside your holdings (default: that in their file)");
  redescribe(orders, "--out", "write summary.json and orders.csv there");

  const paper = addRunFlags(program.command("paper"))
    .description("follow a strategy in a paper account, and print tonight's orders")
    .argument("<strategy>", STRATEGY_FILE)
    .addOption(csvFlag())
    .optionsGroup("Account:")
    .requiredOption("--account <folder>", "where the account is kept; the first call opens it")
    .option("--holdings <file>", "a table of symbol and quantity to open with")
    .option("--fills <file>", "the broker's trades, in place of the simulated fills of the new days")
    .action(async (file: string, flags: PaperFlags) => (await import("../paper.js")).runPaper(file, flags));
  redescribe(paper, "--from", "the day at whose close the account opens (default: the latest)");
  redescribe(paper, "--cash", "the cash to open with (default: 1000000, or with --holdings the file's)");

  addDataFlags(program.command("worker"))
    .description("do the runs of searches that are started with --redis")
    .optionsGroup("Worker:")
    .requiredOption("--redis <url>", "such as redis://localhost:6379")
    .requiredOption("--strategy <file>", "the only strategy that it runs")
    .option("--threads <number>", "(default: one for each core)", parseNumber)
    .action(async (flags: WorkerFlags) => (await import("../worker.js")).runWorker(flags));
}
