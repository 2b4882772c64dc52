import { type FetchYahooOptions, fetchYahoo } from "../data/yahoo/fetch-yahoo.js";
import type { SymbolOutcome } from "../data/yahoo/outcome.js";
import { formatTable } from "../report/table.js";
import { splitList } from "./flags.js";
import { print, printNotes } from "./print.js";
import { printNote, showProgress } from "./progress.js";

type FetchFlags = Pick<FetchYahooOptions, "out" | "series" | "from" | "to" | "currency">;

/** Exits with 1 where a symbol failed. */
export async function fetchData(symbols: readonly string[], flags: FetchFlags): Promise<void> {
  const { outcomes, notes } = await fetchYahoo({
    ...flags,
    symbols: symbols.flatMap(splitList),
    onProgress: (done) => showProgress("fetching", done),
  });
  printOutcomes(outcomes);
  printNotes(notes);
  if (outcomes.some(({ status }) => status === "failed")) process.exitCode = 1;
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
  if (rows.length > 0) print(formatTable(header, rows, 5));
  for (const outcome of outcomes) {
    if (outcome.status === "failed") printNote(`error: ${outcome.symbol}: ${outcome.error}`);
    else printNotes(outcome.notes.map((note) => `${outcome.symbol}: ${note}`));
  }
}
