import { notesUpTo } from "../data/delistings.js";
import { formatStudy, summariseStudy } from "../report/alpha-study-tables.js";
import { REPORT_FILE } from "../report/html/document.js";
import { checkOutputFolder } from "../report/output-folder.js";
import { writeCommandReport } from "../report/write-report.js";
import { type AlphaStudyOptions, alphaStudyShape, analyseAlphas } from "../research/analyse-alphas.js";
import { loadStrategy } from "../research/strategy-file.js";
import { optionsFromFlags } from "./from-flags.js";
import { print, printJson, printNotes, printWritten } from "./print.js";
import { recordedCommand } from "./recorded-command.js";
import type { RunFlags } from "./run-flags.js";

type AlphaFlags = RunFlags & Pick<AlphaStudyOptions, "horizons" | "quantiles" | "schedule">;

export async function alpha(file: string, flags: AlphaFlags): Promise<void> {
  const { horizons, quantiles, schedule, out } = flags;
  if (out !== undefined) checkOutputFolder(out, [REPORT_FILE]);
  const strategy = await loadStrategy(file);
  const { market, ...run } = await optionsFromFlags(flags);
  const shared = Object.entries(run).filter(([name]) => Object.hasOwn(alphaStudyShape, name));
  const study = await analyseAlphas(strategy, {
    ...Object.fromEntries(shared),
    market,
    horizons,
    quantiles,
    schedule,
  });
  if (flags.json) printJson(summariseStudy(study));
  else print(formatStudy(study));
  printNotes(notesUpTo(market, study.to));
  if (out !== undefined) printWritten(out, writeCommandReport(out, study, recordedCommand()));
}
