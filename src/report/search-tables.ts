import type { Rolling, SearchResult, Sweep, WalkForward } from "../research/search/results.js";
import { formatComparison } from "./comparison-table.js";
import { counted, formatNumber, formatPercent } from "./format.js";
import type { ReportTable } from "./html/page.js";
import { columnTitles, mainColumns, metricCells, metricColumn, metricColumns } from "./metric-columns.js";
import { foldsVerdict, rollingVerdict, sweepVerdict } from "./search-verdicts.js";
import { formatTable, printable } from "./table.js";
import { failureSentence, formatRange, overlapNotes, SIMULATED, windowLabel } from "./wording.js";

const SHOWN_RUNS = 20;
const SHOWN_FAILURES = 20;

function paragraphs({ simulated }: SearchResult, parts: readonly string[]): string {
  return (simulated ? `${SIMULATED}\n` : "") + parts.filter(Boolean).join("\n\n");
}

export function formatRolling(rolling: Rolling): string {
  const { name, metric, windows, medians, wins } = rolling;
  const deciding = metricColumn(metric);
  const own = metricColumns("totalReturn", "maxDrawdown").filter(({ key }) => key !== metric);
  const rows = windows.map((window) => [
    windowLabel(window),
    ...metricCells(window.portfolios[0].metrics, own),
    ...window.portfolios.map(({ metrics }) => deciding.format(metrics[metric])),
  ]);
  const columns = mainColumns(metric);
  return paragraphs(rolling, [
    printable(
      `${name} in ${counted(windows.length, "window")}, net of costs${wins.length > 0 ? `, and each baseline's ${deciding.title}` : ""}`,
    ),
    formatTable(
      ["Window", ...columnTitles(own), deciding.title, ...wins.map(({ baseline }) => baseline)],
      rows,
    ),
    formatTable(
      ["Median", ...columnTitles(columns)],
      medians.map((median) => [median.name, ...metricCells(median.metrics, columns)]),
    ),
    [...rollingVerdict(rolling), ...overlapNotes(rolling)].map(printable).join("\n"),
  ]);
}

/** The best `most` runs of a sweep. */
export function runTable({ runs, varied, metric }: Sweep, most: number): ReportTable {
  const columns = mainColumns(metric);
  return {
    header: ["Rank", ...varied, ...columnTitles(columns)],
    rows: runs
      .slice(0, most)
      .map(({ parameters, metrics }, i) => [
        String(i + 1),
        ...varied.map((name) => String(parameters[name])),
        ...metricCells(metrics, columns),
      ]),
  };
}

export function formatSweep(sweep: Sweep): string {
  const { name, metric, runs, baselines, varied, overfitting } = sweep;
  const { header, rows } = runTable(sweep, SHOWN_RUNS);
  const baselineRows = baselines.map((baseline) => [
    baseline.name,
    ...varied.map(() => ""),
    ...metricCells(baseline.metrics, mainColumns(metric)),
  ]);
  const shown = runs.length > SHOWN_RUNS ? `The best ${SHOWN_RUNS} of ` : "";
  return paragraphs(sweep, [
    printable(
      `${shown}${counted(runs.length, "run")} of ${name} by ${metricColumn(metric).title}, ${formatRange(sweep)}, net of costs`,
    ),
    formatTable(header, [...rows, ...baselineRows]),
    [
      `Deflated Sharpe ratio: ${formatPercent(overfitting.deflatedSharpe)} (luck alone would give a best Sharpe of ${formatNumber(overfitting.luckySharpe)})`,
      `Probability of backtest overfitting: ${formatPercent(overfitting.probability)}`,
    ].join("\n"),
    sweepVerdict(sweep).map(printable).join("\n"),
  ]);
}

export function formatWalkForward(walk: WalkForward): string {
  const { folds, varied, comparison } = walk;
  const { key, title, format } = metricColumn(walk.metric);
  const rows = folds.map(({ train, test, parameters, inSample, outOfSample }) => [
    formatRange(train),
    formatRange(test),
    ...varied.map((name) => String(parameters[name])),
    format(inSample[key]),
    format(outOfSample[key]),
  ]);
  return paragraphs(walk, [
    `Parameters chosen by ${title} on each training span`,
    formatTable(["Trained", "Traded", ...varied, `${title} in sample`, "out of sample"], rows, 2),
    foldsVerdict(walk),
    `Out of sample: ${formatComparison({ ...comparison, simulated: false })}`,
  ]);
}

/** A line for each of the first failed runs. */
export function failureLines({ failures }: SearchResult): string[] {
  const lines = failures.slice(0, SHOWN_FAILURES).map(failureSentence);
  const more = failures.length - lines.length;
  return more > 0
    ? [...lines, `${counted(more, "more run")} failed. --json and --out list them all.`]
    : lines;
}
