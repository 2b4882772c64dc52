import type { Parameters } from "../engine/strategy.js";
import type { Metrics } from "../research/result.js";
import type {
  DateRange,
  MetricName,
  Rolling,
  SearchResult,
  Sweep,
  WalkForward,
} from "../research/search/results.js";
import {
  formatComparison,
  METRIC_COLUMNS,
  type MetricColumn,
  RELATIVE_COLUMNS,
  SIMULATED,
} from "./comparison-table.js";
import { formatNumber, formatPercent } from "./format.js";
import { formatTable, printable } from "./table.js";

const SHOWN_RUNS = 20;
const SHOWN_FAILURES = 20;

function columnOf(metric: MetricName): MetricColumn {
  const known = [...METRIC_COLUMNS, ...RELATIVE_COLUMNS].find(({ key }) => key === metric);
  return known ?? { key: metric, title: metric, format: (value) => formatNumber(value, 3) };
}

/** The usual columns, and the deciding metric if it is not among them. */
function columnsWith(metric: MetricName): MetricColumn[] {
  return [...new Set([...METRIC_COLUMNS, columnOf(metric)])];
}

const titles = (columns: readonly MetricColumn[]): string[] => columns.map(({ title }) => title);
const cells = (columns: readonly MetricColumn[], metrics: Partial<Metrics>): string[] =>
  columns.map(({ key, format }) => format(metrics[key]));
const dates = ({ from, to }: DateRange): string => `${from} to ${to}`;

function paragraphs({ simulated }: SearchResult, parts: readonly string[]): string {
  return (simulated ? `${SIMULATED}\n` : "") + parts.filter(Boolean).join("\n\n");
}

function describeParameters(parameters: Parameters): string {
  return Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
}

export function formatRolling(rolling: Rolling): string {
  const { name, metric, windows, medians, worst, wins } = rolling;
  const deciding = columnOf(metric);
  const own = METRIC_COLUMNS.filter(
    ({ key }) => key !== metric && (key === "totalReturn" || key === "maxDrawdown"),
  );
  const label = (window: Rolling["worst"]): string =>
    window.name ? `${window.name}, ${dates(window)}` : dates(window);
  const rows = windows.map((window) => [
    label(window),
    ...cells(own, window.portfolios[0].metrics),
    ...window.portfolios.map(({ metrics }) => deciding.format(metrics[metric])),
  ]);
  const columns = columnsWith(metric);
  const overlap = windows.some(
    (window, i) => i > 0 && window.from <= windows[i - 1].to && window.to >= windows[i - 1].from,
  );
  return paragraphs(rolling, [
    printable(
      `${name} in ${windows.length} windows, net of costs${wins.length > 0 ? `, and each baseline's ${deciding.title}` : ""}`,
    ),
    formatTable(["Window", ...titles(own), deciding.title, ...wins.map(({ baseline }) => baseline)], rows),
    formatTable(
      ["Median", ...titles(columns)],
      medians.map((median) => [median.name, ...cells(columns, median.metrics)]),
    ),
    [
      `The worst window is ${label(worst)}: ${deciding.title} ${deciding.format(worst.portfolios[0].metrics[metric])}.`,
      ...wins
        .filter((tally) => tally.windows > 0)
        .map(
          (tally) =>
            `It beat ${tally.baseline} on ${deciding.title} in ${tally.wins} of ${tally.windows} windows.`,
        ),
      ...(overlap ? ["Windows overlap, so they are not independent evidence."] : []),
    ]
      .map(printable)
      .join("\n"),
  ]);
}

export function formatSweep(sweep: Sweep): string {
  const { name, metric, runs, baselines, varied, overfitting } = sweep;
  const columns = columnsWith(metric);
  const rows = runs
    .slice(0, SHOWN_RUNS)
    .map(({ parameters, metrics }, i) => [
      String(i + 1),
      ...varied.map((key) => String(parameters[key])),
      ...cells(columns, metrics),
    ]);
  const baselineRows = baselines.map((baseline) => [
    baseline.name,
    ...varied.map(() => ""),
    ...cells(columns, baseline.metrics),
  ]);
  const shown = runs.length > SHOWN_RUNS ? `The best ${SHOWN_RUNS} of ` : "";
  return paragraphs(sweep, [
    printable(
      `${shown}${formatNumber(runs.length, 0)} runs of ${name} by ${columnOf(metric).title}, ${dates(sweep)}, net of costs`,
    ),
    formatTable(["Rank", ...varied, ...titles(columns)], [...rows, ...baselineRows]),
    [
      `Deflated Sharpe ratio: ${formatPercent(overfitting.deflatedSharpe)} (luck alone would give a best Sharpe of ${formatNumber(overfitting.luckySharpe)})`,
      `Probability of backtest overfitting: ${formatPercent(overfitting.probability)}`,
      overfitting.words,
    ].join("\n"),
  ]);
}

export function formatWalkForward(walk: WalkForward): string {
  const { folds, varied, comparison } = walk;
  // Activity, such as turnover, is known for the whole account but not for each test span.
  const { key, title, format } = columnOf(walk.metric in folds[0].outOfSample ? walk.metric : "sharpe");
  const rows = folds.map(({ train, test, parameters, inSample, outOfSample }) => [
    dates(train),
    dates(test),
    ...varied.map((name) => String(parameters[name])),
    format(inSample[key]),
    format(outOfSample[key]),
  ]);
  return paragraphs(walk, [
    `Parameters chosen by ${columnOf(walk.metric).title} on each training span`,
    formatTable(["Trained", "Traded", ...varied, `${title} in sample`, "out of sample"], rows, 2),
    `Out of sample: ${formatComparison({ ...comparison, simulated: false })}`,
  ]);
}

/** A line for each of the first failed runs. */
export function failureLines({ failures }: SearchResult): string[] {
  const lines = failures.slice(0, SHOWN_FAILURES).map(({ parameters, from, to, error }) => {
    const run = [describeParameters(parameters), from && `from ${from} to ${to}`].filter(Boolean).join(" ");
    return `The run ${run} failed: ${error}`;
  });
  const more = failures.length - lines.length;
  return more > 0 ? [...lines, `${more} more runs failed. --json and --out list them all.`] : lines;
}
