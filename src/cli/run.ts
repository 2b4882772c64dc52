import type { Market } from "../data/market.js";
import { formatComparison } from "../report/comparison-table.js";
import { REPORT_FILE } from "../report/html/document.js";
import { checkOutputFolder } from "../report/output-folder.js";
import { RESULT_FILES } from "../report/result-files.js";
import { comparisonFigures } from "../report/summary.js";
import { comparisonNotes } from "../report/wording.js";
import { writeCommandReport } from "../report/write-report.js";
import { type Comparison, compare, type FactorOptions } from "../research/compare.js";
import { loadStrategy } from "../research/strategy-file.js";
import { optionsFromFlags } from "./from-flags.js";
import { print, printJson, printNotes, printWritten } from "./print.js";
import { recordedCommand } from "./recorded-command.js";
import type { RunFlags } from "./run-flags.js";

export async function run(
  files: readonly string[],
  flags: RunFlags & { readonly watch?: boolean },
): Promise<void> {
  if (flags.watch) await (await import("./watch.js")).watch(files, flags);
  else await runOnce(files, flags, { command: recordedCommand() });
}

/** `market` is the data, where it has been loaded already. */
export async function runOnce(
  files: readonly string[],
  flags: RunFlags & FactorOptions,
  { market, command }: { market?: Market; command: string },
): Promise<Comparison> {
  if (flags.out !== undefined) checkOutputFolder(flags.out, [...RESULT_FILES, REPORT_FILE]);
  const strategies = await Promise.all(files.map((file) => loadStrategy(file)));
  const comparison = await compare(strategies, {
    ...(await optionsFromFlags(flags, market)),
    factors: flags.factors,
  });
  if (flags.json) printJson(comparisonFigures(comparison));
  else print(formatComparison(comparison));
  printNotes(comparisonNotes(comparison));
  if (flags.out !== undefined) printWritten(flags.out, writeCommandReport(flags.out, comparison, command));
  return comparison;
}
