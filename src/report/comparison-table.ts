import type { Comparison } from "../research/compare.js";
import type { Metrics } from "../research/result.js";
import { FEWEST_RETURNS } from "../research/significance/sharpe-difference.js";
import { formatNumber, formatPercent } from "./format.js";
import { formatTable, printable } from "./table.js";

export interface MetricColumn {
  readonly key: keyof Metrics;
  readonly title: string;
  readonly format: (value: number | null | undefined) => string;
}

export const METRIC_COLUMNS: readonly MetricColumn[] = [
  { key: "totalReturn", title: "Return", format: formatPercent },
  { key: "cagr", title: "CAGR", format: formatPercent },
  { key: "volatility", title: "Volatility", format: formatPercent },
  { key: "sharpe", title: "Sharpe", format: formatNumber },
  { key: "maxDrawdown", title: "Drawdown", format: formatPercent },
  { key: "turnover", title: "Turnover/y", format: (value) => formatPercent(value, 0) },
  { key: "costs", title: "Costs/y", format: (value) => formatPercent(value, 2) },
];

export const RELATIVE_COLUMNS: readonly MetricColumn[] = [
  { key: "alpha", title: "Alpha", format: formatPercent },
  { key: "beta", title: "Beta", format: formatNumber },
];

export const SIMULATED = "Simulated data: these figures say nothing about real markets.";

export function formatComparison(comparison: Comparison): string {
  const { portfolios, benchmark, dates, simulated } = comparison;
  const columns = "beta" in portfolios[0].metrics ? [...METRIC_COLUMNS, ...RELATIVE_COLUMNS] : METRIC_COLUMNS;
  const rows = [...portfolios, ...(benchmark ? [benchmark] : [])].map(
    ({ name, metrics }: { name: string; metrics: Partial<Metrics> }) => [
      name,
      ...columns.map(({ key, format }) => format(metrics[key])),
    ],
  );
  return [
    ...(simulated ? [SIMULATED] : []),
    `${dates[0]} to ${dates.at(-1)}, ${formatNumber(dates.length, 0)} days, net of costs`,
    "",
    formatTable(["Portfolio", ...columns.map(({ title }) => title)], rows),
    ...significanceLines(comparison),
  ].join("\n");
}

function significanceLines({ portfolios, significance }: Comparison): string[] {
  if (!portfolios.some(({ isBaseline }) => isBaseline)) return [];
  return portfolios.flatMap(({ name, isBaseline }) => {
    if (isBaseline) return [];
    const own = significance.filter(({ strategy }) => strategy === name);
    if (own.length === 0)
      return [
        "",
        `${printable(name)} has no test of significance, which needs a Sharpe ratio over the whole of ${FEWEST_RETURNS} days or more.`,
      ];
    const rows = own.map(({ words, difference, lower, upper }) => [
      words,
      formatNumber(difference),
      `${formatNumber(lower)} to ${formatNumber(upper)}`,
    ]);
    return ["", formatTable([`${name} against the baselines`, "Sharpe difference", "95% interval"], rows)];
  });
}

/** Everything that qualifies a comparison, a line each. A note that portfolios share stands once. */
export function comparisonNotes({ portfolios, notes }: Comparison): string[] {
  const owners = new Map<string, string[]>();
  for (const portfolio of portfolios) {
    for (const note of portfolio.note ? [portfolio.note] : portfolio.notes) {
      owners.set(note, [...(owners.get(note) ?? []), portfolio.name]);
    }
  }
  return [...notes, ...[...owners].map(([note, names]) => `${names.join(", ")}: ${note}`)];
}
