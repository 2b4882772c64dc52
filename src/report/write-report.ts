import { join } from "node:path";
import type { FileContents } from "../core/draft-folder.js";
import { InputError } from "../core/errors.js";
import type { AlphaStudy } from "../research/analyse-alphas.js";
import type { Comparison } from "../research/compare.js";
import type { PaperResult } from "../research/paper/paper.js";
import type { Rolling, Sweep, WalkForward } from "../research/search/results.js";
import { summariseStudy } from "./alpha-study-tables.js";
import { alphaStudyPage } from "./html/alpha-study-page.js";
import { type ChartReport, chartPage } from "./html/chart-page.js";
import { comparisonPage } from "./html/comparison-page.js";
import { REPORT_FILE, renderPage } from "./html/document.js";
import type { Page } from "./html/page.js";
import { paperPage } from "./html/paper-page.js";
import { rollingPage } from "./html/rolling-page.js";
import { sweepPage } from "./html/sweep-page.js";
import { walkForwardPage } from "./html/walk-forward-page.js";
import { writeOutputFolder } from "./output-folder.js";
import { eveningFigures } from "./paper-text.js";
import { foldsCsv, ordersCsv, runsCsv, windowsCsv } from "./records-csv.js";
import { resultFiles } from "./result-files.js";
import { rollingSummary, sweepSummary, walkForwardSummary } from "./search-summary.js";
import { comparisonSummary } from "./summary.js";

type Reportable = Comparison | Rolling | Sweep | WalkForward | AlphaStudy | PaperResult;

type Files = Readonly<Record<string, FileContents>>;

/** The page is built last. It leaves V8 a larger heap, which the long files' rows would otherwise fill with garbage. */
function writePage(folder: string, buildPage: () => Page, summary: object, files: Files = {}): string {
  function* page(): Generator<string> {
    yield renderPage(buildPage());
  }
  writeOutputFolder(folder, summary, { ...files, [REPORT_FILE]: page() });
  return join(folder, REPORT_FILE);
}

/** Writes what a command's `--out` does: `report.html`, `summary.json` and the CSV files. Returns the path of the page. */
export function writeReport(folder: string, result: Reportable): string {
  return writeCommandReport(folder, result, undefined);
}

/** `command` is shown under "How to repeat it". For a search, `runCommand` starts the command that repeats one run. */
export function writeCommandReport(
  folder: string,
  result: Reportable,
  command: string | undefined,
  runCommand?: string,
): string {
  if (typeof result !== "object" || result === null) throw notReportable();
  const commands = { command, runCommand };
  if ("opened" in result) {
    const summary = {
      ...eveningFigures(result),
      metrics: result.result.metrics,
      expectation: result.expectation,
    };
    const files = { ...resultFiles(result.comparison), "orders.csv": ordersCsv(result) };
    return writePage(folder, () => paperPage(result, command), summary, files);
  }
  if ("portfolios" in result) {
    return writePage(
      folder,
      () => comparisonPage(result, command),
      comparisonSummary(result),
      resultFiles(result),
    );
  }
  if ("windows" in result) {
    const files = { "windows.csv": windowsCsv(result) };
    return writePage(folder, () => rollingPage(result, commands), rollingSummary(result), files);
  }
  if ("runs" in result) {
    return writePage(folder, () => sweepPage(result, commands), sweepSummary(result), {
      "runs.csv": runsCsv(result),
    });
  }
  if ("folds" in result) {
    const files = { "folds.csv": foldsCsv(result), ...resultFiles(result.comparison) };
    return writePage(folder, () => walkForwardPage(result, commands), walkForwardSummary(result), files);
  }
  if ("market" in result && "alphas" in result)
    return writePage(folder, () => alphaStudyPage(result, command), summariseStudy(result));
  throw notReportable();
}

function notReportable(): InputError {
  return new InputError(
    "writeReport takes a folder, and then the awaited result of compare, rolling, sweep, walkForward, paper or analyseAlphas. " +
      "For a strategy alone, use compare with baselines: false.",
  );
}

/** Writes a page of tables and charts, with `summary` as `summary.json`. Returns the path of the page. */
export function writeChartReport(folder: string, report: ChartReport, summary: object): string {
  return writePage(folder, () => chartPage(report), summary);
}
