import { FEWEST_DAYS, LEVELS } from "../../research/paper/expectation.js";
import type { PaperResult } from "../../research/paper/paper.js";
import { counted, formatPercent } from "../format.js";
import { mainColumns } from "../metric-columns.js";
import { tabulateOrders, tabulatePositions } from "../order-table.js";
import { describeAccount, describeSlippage, describeTasks, tabulateSlippage } from "../paper-text.js";
import { comparisonNotes, SIMULATED } from "../wording.js";
import { chartBlocks, nameCharts } from "./chart-blocks.js";
import { rounded, toDay } from "./compact.js";
import { detailSections } from "./comparison-page.js";
import { listCurves } from "./curves.js";
import { metricTable } from "./metric-table.js";
import type { Block, Page, ReportTable, Section, Series } from "./page.js";
import { describeConditions, repeatSection } from "./repeat.js";
import { packSymbols } from "./symbol-records.js";
import { notesBlocks } from "./verdict.js";

export function paperPage(paper: PaperResult, command?: string): Page {
  const { name, opened, date, simulated, warning, result, comparison } = paper;
  const hasRecord = result.dates.length > 1;
  return {
    title: name,
    subtitle: `Paper account from ${opened} to ${date}, ${counted(result.dates.length, "trading day")}`,
    warning: warning ?? (simulated ? SIMULATED : undefined),
    sections: [
      tonightSection(paper),
      ...(hasRecord
        ? [
            recordSection(paper),
            slippageSection(paper),
            ...detailSections(comparison, chartBlocks(nameCharts(result.charts))),
          ]
        : []),
      repeatSection({ ...describeConditions(comparison.conditions), parameters: result.parameters, command }),
    ],
    symbols: hasRecord ? packSymbols(result) : undefined,
  };
}

function tableBlocks(title: string, table: ReportTable): Block[] {
  const symbolColumn = table.header.indexOf("Symbol");
  return table.rows.length > 0 ? [{ ...table, kind: "table", title, symbolColumn }] : [];
}

function tonightSection(paper: PaperResult): Section {
  return {
    title: "Tonight",
    blocks: [
      { kind: "lead", text: [describeAccount(paper), ...describeTasks(paper)].join(" ") },
      ...tableBlocks("Orders", tabulateOrders(paper.orders)),
      ...tableBlocks("Holdings", tabulatePositions(paper.positions)),
      ...notesBlocks([...new Set([...paper.notes, ...comparisonNotes(paper.comparison)])]),
    ],
  };
}

function recordSection({ name, expectation, result, comparison }: PaperResult): Section {
  const title = "Live against the backtest";
  const figures = metricTable("The live record, net of costs", listCurves(comparison), mainColumns());
  if (!expectation) {
    const text = `There is no expected range. It needs a backtest of at least ${FEWEST_DAYS} days before the account opened.`;
    return { title, blocks: [{ kind: "lead", text }, figures] };
  }
  const { from, to, percentiles, rank } = expectation;
  const [low, high] = [percentiles[0], percentiles[LEVELS.length - 1]].map(
    (values) => values[values.length - 1],
  );
  const live = result.unitValue.map((value) => value / result.unitValue[0] - 1);
  const reached = live[live.length - 1];
  const place = reached < low ? "below" : reached > high ? "above" : "within";
  const text =
    `The account's return of ${formatPercent(reached)} is ${place} the range that the backtest would lead one to expect: ` +
    `nine times in ten, ${formatPercent(low)} to ${formatPercent(high)}. It is better than ${formatPercent(rank, 0)} of the drawn paths.`;
  const bounds = [4, 2, 0].map(
    (i): Series => ({
      name: `${100 * LEVELS[i]}th percentile`,
      colour: "grey",
      faint: true,
      values: rounded(percentiles[i], 5),
    }),
  );
  const plot: Block = {
    kind: "plot",
    style: "lines",
    title: "Return since the opening",
    caption: `The range is drawn from the backtest's daily returns, ${from} to ${to}. A strategy that was chosen on those days will tend to fall short of it.`,
    x: result.dates.map(toDay),
    xUnit: "day",
    unit: "percent",
    series: [{ name, colour: 0, values: rounded(live, 5) }, ...bounds],
  };
  return { title, blocks: [{ kind: "lead", text }, plot, figures] };
}

function slippageSection({ slippage }: PaperResult): Section {
  const text = describeSlippage(slippage);
  return {
    title: "Slippage",
    blocks: [
      ...(text ? [{ kind: "lead", text } as const] : []),
      ...tableBlocks("The broker's fills", tabulateSlippage(slippage)),
    ],
  };
}
