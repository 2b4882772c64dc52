import type { Sweep } from "../../research/search/results.js";
import { SIMULATED } from "../comparison-table.js";
import { formatNumber, formatPercent } from "../format.js";
import { sayingCut } from "./compact.js";
import { columnOf, columnsWith, metricCells, metricTable } from "./metric-table.js";
import type { Block, Page, Section } from "./page.js";
import { parameterMaps } from "./parameter-maps.js";
import { formatParameters, repeatSection } from "./repeat.js";
import { contextOf, type ReportOptions, recipeOf } from "./run-context.js";
import { failureNotes, failuresSection, formatRange } from "./search.js";
import { notesBlocks } from "./verdict.js";

const MOST_RUNS = 2000;

function verdictOf(result: Sweep): Section {
  const { runs, metric, baselines, overfitting, notes } = result;
  const [best] = runs;
  const { title, format } = columnOf(metric);
  const tiles = [
    {
      label: `Best run's ${title}`,
      value: format(best.metrics[metric]),
      detail: "in sample, so flattered by the choice",
    },
    {
      label: "Sharpe by luck",
      value: formatNumber(overfitting.luckySharpe),
      detail: "of the best of this many runs without skill",
    },
    {
      label: "Deflated Sharpe",
      value: formatPercent(overfitting.deflatedSharpe),
      detail: "the chance that the best is truly above that",
    },
    {
      label: "Chance of overfitting",
      value: formatPercent(overfitting.probability),
      detail: "how often the best on half the days is below the median on the rest",
    },
  ];
  const portfolios = [{ name: "the best run", metrics: best.metrics }, ...baselines];
  const baselineNotes = baselines.flatMap(({ name, note }) => (note ? [`${name}: ${note}`] : []));
  return {
    title: "Verdict",
    blocks: [
      {
        kind: "lead",
        text: `By ${title}, the best run has ${formatParameters(best.parameters)}. ${overfitting.words}`,
      },
      { kind: "tiles", tiles },
      metricTable("Net of costs", portfolios, columnsWith(metric)),
      ...notesBlocks([...notes, ...baselineNotes, ...failureNotes(result)]),
    ],
  };
}

function runTable({ runs, varied, metric }: Sweep): Block {
  const columns = columnsWith(metric);
  const rows = runs
    .slice(0, MOST_RUNS)
    .map(({ parameters, metrics }, i) => [
      String(i + 1),
      ...varied.map((name) => String(parameters[name])),
      ...metricCells(metrics, columns),
    ]);
  return {
    kind: "table",
    title: `Ranked by ${columnOf(metric).title}`,
    caption: sayingCut(undefined, rows.length, runs.length, "runs, the best"),
    header: ["Rank", ...varied, ...columns.map(({ title }) => title)],
    textColumns: 1 + varied.length,
    rows,
  };
}

export function sweepPage(result: Sweep, options: ReportOptions): Page {
  const { name, runs, simulated } = result;
  const context = contextOf(options);
  return {
    title: name,
    subtitle: `A sweep of ${formatNumber(runs.length, 0)} runs, ${formatRange(result)}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictOf(result),
      { title: "Parameters", blocks: parameterMaps(result) },
      { title: "Runs", blocks: [runTable(result)] },
      failuresSection(result),
      repeatSection({ ...recipeOf(context), parameters: context.param }),
    ],
  };
}
