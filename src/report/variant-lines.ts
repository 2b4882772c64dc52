import { tallyVariants, type Variant } from "../research/variant-history.js";
import { counted, formatNumber, formatPercent } from "./format.js";
import { columnTitles, mainColumns, metricCells } from "./metric-columns.js";
import { formatTable } from "./table.js";
import { formatRange } from "./wording.js";

/** The last of two or more runs against the one before it, and what so many tries do to the significance. */
export function formatVariants(history: readonly Variant[]): string {
  const [before, now] = history.slice(-2);
  const columns = mainColumns();
  const changes = columns.map(({ key, format }) => {
    const text = format((now.metrics[key] ?? Number.NaN) - (before.metrics[key] ?? Number.NaN));
    return /^[\d.,]*[1-9]/.test(text) ? `+${text}` : text;
  });
  const rows = [
    ["last run", ...metricCells(before.metrics, columns)],
    ["this run", ...metricCells(now.metrics, columns)],
    ["change", ...changes],
  ];
  const lines = [formatTable(["", ...columnTitles(columns)], rows)];
  if (formatRange(before) !== formatRange(now)) {
    lines.push(
      `The last run covered other days, ${formatRange(before)}. Give --from to compare like with like.`,
    );
  }
  const { count, bestSharpe, luckySharpe, deflatedSharpe, falseAlarm, words } = tallyVariants(history);
  lines.push("", `${counted(count, "variant")} tried.`);
  if (count === 1) return lines.join("\n");
  lines[lines.length - 1] +=
    ` A 95% interval allows for one. With ${count}, the chance that luck alone puts one outside it is up to ${formatPercent(falseAlarm, 0)}.`;
  if (deflatedSharpe !== null) {
    lines.push(
      `The best has a Sharpe ratio of ${formatNumber(bestSharpe)}, where luck alone would give ${formatNumber(luckySharpe)}. ` +
        `The chance that it is truly above that (the deflated Sharpe ratio) is ${formatPercent(deflatedSharpe, 0)}.`,
    );
  }
  return [...lines, ...(words ? [words] : [])].join("\n");
}
