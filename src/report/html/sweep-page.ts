import type { Sweep } from "../../research/search/results.js";
import { counted, formatNumber, formatPercent } from "../format.js";
import { mainColumns, metricColumn } from "../metric-columns.js";
import { runTable } from "../search-tables.js";
import { formatParameters, formatRange, SIMULATED } from "../wording.js";
import { sayingCut } from "./compact.js";
import { metricTable } from "./metric-table.js";
import type { Block, Page, Section } from "./page.js";
import { parameterMaps } from "./parameter-maps.js";
import { buildRecipe, repeatSection } from "./repeat.js";
import { failureNotes, failuresSection } from "./search.js";
import { notesBlocks } from "./verdict.js";

const MOST_RUNS = 2000;

function sweepVerdict(result: Sweep): Section {
  const { runs, metric, baselines, overfitting, notes } = result;
  const [best] = runs;
  const { title, format } = metricColumn(metric);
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
  return {
    title: "Verdict",
    blocks: [
      {
        kind: "lead",
        text: `By ${title}, the best run has ${formatParameters(best.parameters)}. ${overfitting.words}`,
      },
      { kind: "tiles", tiles },
      metricTable("Net of costs", portfolios, mainColumns(metric)),
      ...notesBlocks([...notes, ...failureNotes(result)]),
    ],
  };
}

function runsBlock(result: Sweep): Block {
  const table = runTable(result, MOST_RUNS);
  return {
    ...table,
    kind: "table",
    title: `Ranked by ${metricColumn(result.metric).title}`,
    caption: sayingCut(undefined, table.rows.length, result.runs.length, "runs, the best"),
    textColumns: 1 + result.varied.length,
  };
}

export function sweepPage(result: Sweep, command?: string): Page {
  const { name, runs, simulated } = result;
  return {
    title: name,
    subtitle: `A sweep of ${counted(runs.length, "run")}, ${formatRange(result)}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      sweepVerdict(result),
      { title: "Parameters", blocks: parameterMaps(result) },
      { title: "Runs", blocks: [runsBlock(result)] },
      failuresSection(result),
      repeatSection({ ...buildRecipe(result.conditions), command }),
    ],
  };
}
