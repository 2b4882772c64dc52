import { join } from "node:path";
import { REPORT_FILE } from "../report/html/document.js";
import { checkOutputFolder } from "../report/output-folder.js";
import { RESULT_FILES } from "../report/result-files.js";
import { rollingSummary, sweepSummary, walkForwardSummary } from "../report/search-summary.js";
import { failureLines, formatRolling, formatSweep, formatWalkForward } from "../report/search-tables.js";
import { comparisonNotes } from "../report/wording.js";
import { writeCommandReport } from "../report/write-report.js";
import type { SearchOptions } from "../research/search/options.js";
import type { Rolling, Sweep, WalkForward } from "../research/search/results.js";
import { type RollingOptions, rolling } from "../research/search/rolling.js";
import { type SweepOptions, sweep } from "../research/search/sweep.js";
import { type WalkForwardOptions, walkForward } from "../research/search/walk-forward.js";
import { optionsFromFlags } from "./from-flags.js";
import { gridFromFlags } from "./grid-flag.js";
import { print, printJson, printNotes, printWritten } from "./print.js";
import { printNote } from "./progress.js";
import { recordedCommand, recordedRunCommand } from "./recorded-command.js";
import type { RunFlags } from "./run-flags.js";

type SearchFlags = RunFlags & Pick<SearchOptions, "metric" | "threads" | "redis">;
export type RollingFlags = SearchFlags &
  Pick<RollingOptions, "window" | "step"> & { readonly range?: RollingOptions["ranges"] };
export type SweepFlags = SearchFlags & Pick<SweepOptions, "samples">;
export type WalkForwardFlags = SweepFlags & Pick<WalkForwardOptions, "train" | "test" | "anchored">;

/** A kind of search, and how its result is shown. */
interface Search<Result> {
  readonly run: (options: SearchOptions) => Promise<Result>;
  readonly table: (result: Result) => string;
  readonly notes?: (result: Result) => readonly string[];
  readonly summary: (result: Result) => object;
  /** Those that `--out` gets beside the report, so that a folder that cannot take them is refused before the search. */
  readonly fileNames: readonly string[];
}

export function runRolling(file: string, flags: RollingFlags): Promise<void> {
  const { window, step, range: ranges } = flags;
  return perform(flags, {
    run: (options) => rolling(file, { ...options, window, step, ranges }),
    table: formatRolling,
    summary: rollingSummary,
    fileNames: ["windows.csv"],
  });
}

export function runSweep(file: string, { param, samples, ...flags }: SweepFlags): Promise<void> {
  const grid = gridFromFlags(param, samples);
  return perform(flags, {
    run: (options) => sweep(file, { ...options, grid, samples }),
    table: formatSweep,
    summary: sweepSummary,
    fileNames: ["runs.csv"],
  });
}

export function runWalkForward(file: string, { param, samples, ...flags }: WalkForwardFlags): Promise<void> {
  const { train, test, anchored } = flags;
  const grid = gridFromFlags(param, samples);
  return perform(flags, {
    run: (options) => walkForward(file, { ...options, grid, samples, train, test, anchored }),
    table: formatWalkForward,
    notes: ({ comparison }) => comparisonNotes(comparison),
    summary: walkForwardSummary,
    fileNames: ["folds.csv", ...RESULT_FILES],
  });
}

async function perform<Result extends Rolling | Sweep | WalkForward>(
  flags: SearchFlags,
  search: Search<Result>,
): Promise<void> {
  const { out, metric, threads, redis } = flags;
  if (out !== undefined) checkOutputFolder(out, [...search.fileNames, REPORT_FILE]);
  const options = await optionsFromFlags(flags);
  const store = out === undefined ? undefined : join(out, "runs");
  const result = await search.run({ ...options, metric, threads, redis, store, onNote: printNote });
  if (flags.json) printJson(search.summary(result));
  else print(search.table(result));
  for (const line of failureLines(result)) printNote(line);
  printNotes(search.notes?.(result) ?? result.notes);
  if (out !== undefined)
    printWritten(out, writeCommandReport(out, result, recordedCommand(), recordedRunCommand()));
}
