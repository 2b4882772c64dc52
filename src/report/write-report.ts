import { join } from "node:path";
import type { Comparison } from "../research/compare.js";
import { type ChartReport, chartPage } from "./html/chart-page.js";
import { comparisonPage } from "./html/comparison-page.js";
import { REPORT_FILE, renderPage } from "./html/document.js";
import type { Page } from "./html/page.js";
import { contextOf, type ReportOptions } from "./html/run-context.js";
import { writeOutputFolder } from "./output-folder.js";
import { resultFiles } from "./result-files.js";
import { comparisonSummary } from "./summary.js";

type Files = Readonly<Record<string, string>>;

/**
 * Writes `report.html`, `summary.json` and the other files, and returns the path of the page. A search gets
 * its page from `rollingPage`, `sweepPage` or `walkForwardPage`.
 */
export function writePage(folder: string, page: Page, summary: object, files: Files = {}): string {
  writeOutputFolder(folder, summary, { ...files, [REPORT_FILE]: renderPage(page) });
  return join(folder, REPORT_FILE);
}

/**
 * Writes what `credence run --out` does: `report.html`, `summary.json` and the CSV files. `options` are those
 * that `compare` was given. Returns the path of the page.
 */
export function writeReport(folder: string, comparison: Comparison, options: ReportOptions): string {
  const page = comparisonPage(comparison, contextOf(options));
  return writePage(folder, page, comparisonSummary(comparison), resultFiles(comparison));
}

/** Writes a page of tables and charts, with `summary` as `summary.json`. Returns the path of the page. */
export function writeChartReport(
  folder: string,
  report: ChartReport,
  summary: object,
  files?: Files,
): string {
  return writePage(folder, chartPage(report), summary, files);
}
