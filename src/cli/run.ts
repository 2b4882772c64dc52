import { comparisonNotes, formatComparison } from "../report/comparison-table.js";
import { REPORT_FILE } from "../report/html/document.js";
import { checkOutputFolder } from "../report/output-folder.js";
import { RESULT_FILES } from "../report/result-files.js";
import { comparisonFigures } from "../report/summary.js";
import { writeReport } from "../report/write-report.js";
import { compare } from "../research/compare.js";
import { loadStrategy } from "../research/strategy-file.js";
import type { RunFlags } from "./flags.js";
import { optionsFromFlags } from "./from-flags.js";
import { print, printJson } from "./print.js";
import { printNote } from "./progress.js";
import { recordedCommand } from "./recorded-command.js";

export async function run(file: string, flags: RunFlags): Promise<void> {
  if (flags.out !== undefined) checkOutputFolder(flags.out, [...RESULT_FILES, REPORT_FILE]);
  const strategy = await loadStrategy(file);
  const options = await optionsFromFlags(flags);
  const comparison = await compare(strategy, options);
  if (flags.json) printJson(comparisonFigures(comparison));
  else print(formatComparison(comparison));
  for (const note of comparisonNotes(comparison)) printNote(`note: ${note}`);
  if (flags.out === undefined) return;
  const page = writeReport(flags.out, comparison, { ...options, command: recordedCommand() });
  printNote(`Wrote the results to ${flags.out}. The report is ${page}`);
}
