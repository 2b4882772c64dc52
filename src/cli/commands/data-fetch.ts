import type { Command } from "commander";
import type { SymbolOutcome } from "../../data/yahoo/outcome.js";
import { formatTable } from "../../report/table.js";
import { clearProgress, printNote, showProgress } from "../progress.js";

interface FetchFlags {
  readonly out: string;
  readonly series?: string[];
  readonly from?: string;
  readonly to?: string;
}

const split = (list: string): string[] => list.split(/[,\s]+/).filter(Boolean);

export function addFetchCommand(data: Command): void {
  data
    .command("fetch")
    .description("write or update a data folder from Yahoo Finance")
    .argument("[symbols...]", "as Yahoo spells them; with none, all that the folder was given before")
    .requiredOption("--out <folder>", "the data folder")
    .option(
      "--series <names>",
      "benchmarks and macro series, such as SPY,^VIX,^IRX",
      (list: string, earlier: string[] = []) => [...earlier, ...split(list)],
    )
    .option(
      "--from <date>",
      "the first date, as YYYY-MM-DD (default: the first stored, or else Yahoo's first)",
    )
    .option("--to <date>", "the last date (default: the last finished trading day)")
    .action(async (symbols: string[], flags: FetchFlags) => {
      const { fetchYahoo } = await import("../../data/yahoo/fetch-yahoo.js");
      const { outcomes, notes } = await fetchYahoo({
        ...flags,
        symbols: symbols.flatMap(split),
        onProgress: (done) => showProgress("fetching", done),
      });
      clearProgress();
      printOutcomes(outcomes);
      for (const note of notes) printNote(`note: ${note}`);
      if (outcomes.some(({ status }) => status === "failed")) process.exitCode = 1;
    });
}

function printOutcomes(outcomes: readonly SymbolOutcome[]): void {
  const rows = outcomes
    .filter((outcome) => outcome.status !== "failed")
    .map(({ symbol, role, status, from, to, ...counts }) => [
      ...[symbol, role, status, from, to],
      ...[counts.bars, counts.newBars, counts.newSplits, counts.newDividends, counts.emptyRows].map(String),
    ]);
  const header = [
    "symbol",
    "in",
    "status",
    "from",
    "to",
    "bars",
    "new",
    "new splits",
    "new dividends",
    "empty rows",
  ];
  if (rows.length > 0) console.log(formatTable(header, rows, 5));
  for (const outcome of outcomes) {
    if (outcome.status === "failed") printNote(`error: ${outcome.symbol}: ${outcome.error}`);
    else for (const note of outcome.notes) printNote(`note: ${outcome.symbol}: ${note}`);
  }
}
