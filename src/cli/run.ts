import { comparisonNotes, formatComparison } from "../report/comparison-table.js";
import { checkOutputFolder, writeOutputFolder } from "../report/output-folder.js";
import { RESULT_FILES, resultFiles } from "../report/result-files.js";
import { comparisonFigures, comparisonSummary } from "../report/summary.js";
import { compare } from "../research/compare.js";
import type { RunFlags } from "./flags.js";
import { optionsFromFlags } from "./from-flags.js";
import { loadStrategy } from "./load-strategy.js";
import { print, printJson } from "./print.js";
import { printNote } from "./progress.js";

export async function run(file: string, flags: RunFlags): Promise<void> {
  if (flags.out !== undefined) checkOutputFolder(flags.out, RESULT_FILES);
  const strategy = await loadStrategy(file);
  const comparison = await compare(strategy, await optionsFromFlags(flags));
  if (flags.json) printJson(comparisonFigures(comparison));
  else print(formatComparison(comparison));
  for (const note of comparisonNotes(comparison)) printNote(`note: ${note}`);
  if (flags.out === undefined) return;
  writeOutputFolder(flags.out, comparisonSummary(comparison), resultFiles(comparison));
  printNote(`Wrote the results to ${flags.out}`);
}
