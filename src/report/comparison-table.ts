import type { Comparison } from "../research/compare.js";
import { accountLines } from "./account-tables.js";
import { alphaLines } from "./alpha-table.js";
import { factorLines } from "./factor-table.js";
import { counted, formatNumber } from "./format.js";
import { columnTitles, mainColumns, metricCells } from "./metric-columns.js";
import { formatTable, printable } from "./table.js";
import { SIMULATED, untestedSentence } from "./wording.js";

export function formatComparison(comparison: Comparison): string {
  const { portfolios, benchmark, dates, simulated } = comparison;
  const columns = "beta" in portfolios[0].metrics ? mainColumns("alpha", "beta") : mainColumns();
  const rows = [...portfolios, ...(benchmark ? [benchmark] : [])].map(({ name, metrics }) => [
    name,
    ...metricCells(metrics, columns),
  ]);
  return [
    ...(simulated ? [SIMULATED] : []),
    `${dates[0]} to ${dates.at(-1)}, ${counted(dates.length, "trading day")}, net of costs`,
    "",
    formatTable(["Portfolio", ...columnTitles(columns)], rows),
    ...accountLines(portfolios),
    ...significanceLines(comparison),
    ...portfolios.flatMap((portfolio) => alphaLines(portfolio, comparison)),
    ...factorLines(comparison.factors),
  ].join("\n");
}

function significanceLines({ portfolios, significance }: Comparison): string[] {
  if (!portfolios.some(({ isBaseline }) => isBaseline)) return [];
  return portfolios.flatMap(({ name, isBaseline }) => {
    if (isBaseline) return [];
    const own = significance.filter(({ strategy }) => strategy === name);
    if (own.length === 0) return ["", printable(untestedSentence(name))];
    const rows = own.map(({ words, difference, lower, upper }) => [
      words,
      formatNumber(difference),
      `${formatNumber(lower)} to ${formatNumber(upper)}`,
    ]);
    return ["", formatTable([`${name} against the baselines`, "Sharpe difference", "95% interval"], rows)];
  });
}
