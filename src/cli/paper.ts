import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { REPORT_FILE } from "../report/html/document.js";
import { checkOutputFolder } from "../report/output-folder.js";
import { eveningFigures, formatEvening } from "../report/paper-text.js";
import { ordersCsv } from "../report/records-csv.js";
import { RESULT_FILES } from "../report/result-files.js";
import { writeCommandReport } from "../report/write-report.js";
import { readAccount } from "../research/paper/account-folder.js";
import { paper } from "../research/paper/paper.js";
import { readFills } from "../research/paper/read-fills.js";
import { listSymbols } from "../research/paper/record.js";
import { loadStrategy } from "../research/strategy-file.js";
import { accountFromFlags } from "./account-from-flags.js";
import { optionsFromFlags } from "./from-flags.js";
import { dataNotes, symbolsToRead } from "./live-data.js";
import { marketFromFlags } from "./market-from-flags.js";
import type { OrdersFlags } from "./orders.js";
import { print, printJson, printNotes, printWritten } from "./print.js";
import { recordedCommand } from "./recorded-command.js";
import type { RunFlags } from "./run-flags.js";

export type PaperFlags = OrdersFlags & { readonly account: string; readonly fills?: string };

export async function runPaper(file: string, flags: PaperFlags): Promise<void> {
  const { account, out, json, csv, dateOrder, decimalMark, encoding } = flags;
  if (out !== undefined) {
    if (resolve(out) === resolve(account))
      throw new InputError("Give --out a folder other than the account's.");
    checkOutputFolder(out, [...RESULT_FILES, REPORT_FILE, "orders.csv"]);
  }
  const history = readAccount(account);
  const opening = flags.holdings === undefined ? undefined : await accountFromFlags(flags, 0);
  const reported =
    flags.fills === undefined
      ? undefined
      : await readFills(flags.fills, { dateOrder, decimalMark, encoding });
  const strategy = await loadStrategy(file);

  const stored = (history.options ?? {}) as Pick<RunFlags, "symbols" | "benchmark" | "riskFree">;
  const { symbols = stored.symbols, benchmark = stored.benchmark, riskFree = stored.riskFree } = flags;
  const held = [
    ...listSymbols(history.days),
    ...Object.keys(opening?.holdings ?? history.opening?.holdings ?? {}),
    ...[...history.fills, ...(reported?.fills ?? [])].map(({ symbol }) => symbol),
  ];
  const priced = symbolsToRead({ ...flags, symbols }, [...new Set(held)]);
  const currency = flags.currency ?? history.opening?.currency;
  const from = flags.from ?? history.opening?.date;
  const market = await marketFromFlags({ ...flags, symbols: priced, benchmark, riskFree, from, currency });
  const { baselines: _, ...options } = await optionsFromFlags(flags, market);
  const evening = await paper(strategy, {
    ...options,
    account,
    currency,
    cash: opening?.cash ?? flags.cash,
    holdings: opening?.holdings,
    fills: reported?.fills,
    expectation: out !== undefined,
  });

  const age = flags.to === undefined && !evening.simulated ? dataNotes(evening) : [];
  const warnings = [evening.warning ?? [], age].flat();
  if (json || csv) printNotes(warnings);
  if (json) printJson(eveningFigures(evening));
  else print(csv ? ordersCsv(evening).trimEnd() : formatEvening(evening, warnings));
  printNotes([...evening.notes, ...(opening?.notes ?? []), ...(reported?.notes ?? [])]);
  if (out !== undefined) printWritten(out, writeCommandReport(out, evening, recordedCommand()));
}
