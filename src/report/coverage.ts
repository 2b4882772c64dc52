import { append } from "../core/lists.js";
import type { Coverage } from "../data/coverage.js";
import { ACTIONS_HEADER } from "../data/findings.js";
import { counted, formatNumber } from "./format.js";
import { formatTable, printable } from "./table.js";

const whole = (count: number): string => formatNumber(count, 0);

/** What `credence data check` prints. */
export function formatCoverage({
  simulated,
  symbols,
  series,
  fields,
  findings,
  proposedActions,
  unused,
}: Coverage): string {
  const symbolTable = formatTable(
    ["symbol", "first", "last", "bars", "missing", "longest gap", "splits", "dividends", "caps", "posts"],
    symbols.map(
      ({ symbol, first, last, bars, missingBars, longestGap: gap, splits, dividends, caps, posts }) => [
        ...[symbol, first, last, whole(bars), whole(missingBars)],
        gap ? `${counted(gap.days, "day")} after ${gap.after}` : "",
        ...[splits, dividends, caps, posts].map(whole),
      ],
    ),
    3,
  );
  const seriesRows = series.map(({ name, first, last, values }) => [name, first, last, whole(values)]);
  const fieldRows = fields.map(({ name, symbols, values }) => [name, whole(symbols), whole(values)]);
  const totals = [
    counted(symbols.length, "symbol"),
    counted(
      symbols.reduce((sum, { bars }) => sum + bars, 0),
      "bar",
    ),
    ...["fault", "warning"].map((level) =>
      counted(findings.filter((found) => found.level === level).length, level),
    ),
  ];
  const sections = [
    symbolTable,
    series.length > 0 ? formatTable(["series", "first", "last", "values"], seriesRows, 3) : "",
    fields.length > 0 ? formatTable(["field", "symbols", "values"], fieldRows) : "",
    formatUnused(unused),
    findings.map(({ level, message }) => printable(`${level}: ${message}`)).join("\n"),
    proposedActions.length > 0
      ? [
          "Rows for actions.csv, once you have checked each:",
          ACTIONS_HEADER,
          ...proposedActions.map(printable),
        ].join("\n")
      : "",
    `${totals.join(", ")}.${simulated ? " The data is simulated." : ""}`,
  ];
  return sections.filter((section) => section !== "").join("\n\n");
}

/** Files that leave the same columns unused share a line. */
function formatUnused(unused: Coverage["unused"]): string {
  const files = new Map<string, string[]>();
  for (const { file, columns } of unused)
    append(files, columns?.map((heading) => `"${heading}"`).join(", ") ?? "", file);
  return Array.from(files, ([columns, paths]) =>
    columns === "" ? paths.map((path) => `not used: ${path}`) : `not used: ${columns} in ${paths.join(", ")}`,
  )
    .flat()
    .map(printable)
    .join("\n");
}
