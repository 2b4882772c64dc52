import { join } from "node:path";
import { comparisonNotes } from "../report/comparison-table.js";
import { checkOutputFolder, writeOutputFolder } from "../report/output-folder.js";
import { RESULT_FILES, resultFiles } from "../report/result-files.js";
import {
  foldsCsv,
  rollingSummary,
  runsCsv,
  sweepSummary,
  walkForwardSummary,
  windowsCsv,
} from "../report/search-summary.js";
import { failureLines, formatRolling, formatSweep, formatWalkForward } from "../report/search-tables.js";
import type { SearchOptions } from "../research/search/options.js";
import type { SearchResult } from "../research/search/results.js";
import { type RollingOptions, rolling } from "../research/search/rolling.js";
import { type SweepOptions, sweep } from "../research/search/sweep.js";
import { type WalkForwardOptions, walkForward } from "../research/search/walk-forward.js";
import type { RunFlags } from "./flags.js";
import { optionsFromFlags } from "./from-flags.js";
import { gridFromFlags } from "./grid-flag.js";
import { print, printJson } from "./print.js";
import { printNote } from "./progress.js";

type SearchFlags = RunFlags & Pick<SearchOptions, "metric" | "threads" | "redis">;
export type RollingFlags = SearchFlags &
  Pick<RollingOptions, "window" | "step"> & { readonly range?: RollingOptions["ranges"] };
export type SweepFlags = SearchFlags & Pick<SweepOptions, "samples">;
export type WalkForwardFlags = SweepFlags & Pick<WalkForwardOptions, "train" | "test" | "anchored">;

export async function runRolling(file: string, flags: RollingFlags): Promise<void> {
  const { window, step, range: ranges } = flags;
  const result = await rolling(file, { ...(await prepare(flags, ["windows.csv"])), window, step, ranges });
  present(result, flags, {
    table: formatRolling(result),
    summary: rollingSummary(result),
    files: () => ({ "windows.csv": windowsCsv(result) }),
  });
}

export async function runSweep(file: string, flags: SweepFlags): Promise<void> {
  const { param, samples } = flags;
  const grid = gridFromFlags(param, samples);
  const result = await sweep(file, { ...(await prepare(flags, ["runs.csv"])), param: {}, grid, samples });
  present(result, flags, {
    table: formatSweep(result),
    summary: sweepSummary(result),
    files: () => ({ "runs.csv": runsCsv(result) }),
  });
}

export async function runWalkForward(file: string, flags: WalkForwardFlags): Promise<void> {
  const { param, samples, train, test, anchored } = flags;
  const grid = gridFromFlags(param, samples);
  const options = await prepare(flags, ["folds.csv", ...RESULT_FILES]);
  const result = await walkForward(file, { ...options, param: {}, grid, samples, train, test, anchored });
  present({ ...result, notes: comparisonNotes(result.comparison) }, flags, {
    table: formatWalkForward(result),
    summary: walkForwardSummary(result),
    files: () => ({ "folds.csv": foldsCsv(result), ...resultFiles(result.comparison) }),
  });
}

/** `files` are those that `--out` will get, so that a folder that cannot take them is refused before the search. */
async function prepare(flags: SearchFlags, files: readonly string[]): Promise<SearchOptions> {
  const { out, metric, threads, redis } = flags;
  if (out !== undefined) checkOutputFolder(out, files);
  const store = out === undefined ? undefined : join(out, "runs");
  return { ...(await optionsFromFlags(flags)), metric, threads, redis, store, onNote: printNote };
}

interface Output {
  readonly table: string;
  readonly summary: object;
  readonly files: () => Record<string, string>;
}

function present(result: SearchResult, { json, out }: SearchFlags, { table, summary, files }: Output): void {
  if (json) printJson(summary);
  else print(table);
  for (const line of failureLines(result)) printNote(line);
  for (const note of result.notes) printNote(`note: ${note}`);
  if (out === undefined) return;
  writeOutputFolder(out, summary, files());
  printNote(`Wrote the results to ${out}`);
}
