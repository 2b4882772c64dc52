import type { Sweep } from "../../research/search/results.js";
import { counted, formatNumber, formatPercent } from "../format.js";
import { decidingTitles, mainColumns, metricColumn } from "../metric-columns.js";
import { runTable } from "../search-tables.js";
import { sweepVerdict } from "../search-verdicts.js";
import { formatParameters, formatRange, SIMULATED } from "../wording.js";
import { captionTruncated } from "./compact.js";
import { metricTable } from "./metric-table.js";
import type { Block, Link, Page, Section } from "./page.js";
import { parameterMaps, type Tried } from "./parameter-maps.js";
import { describeConditions, repeatSection } from "./repeat.js";
import { RunDetails, type SearchCommands } from "./run-details.js";
import { failureNotes, failuresSection } from "./search.js";
import { notesBlocks } from "./verdict.js";

const MOST_RUNS = 2000;
/** About 1.5 MB of JSON. */
const MOST_SKETCHES = 300;

function verdictSection(result: Sweep): Section {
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
      detail: "the chance that the best run's is truly above that",
    },
    {
      label: "Chance of overfitting",
      value: formatPercent(overfitting.probability),
      detail: `how often the best by ${title} on half the days is below the median on the rest`,
    },
  ];
  const portfolios = [{ name: "the best run", metrics: best.metrics }, ...baselines];
  return {
    title: "Verdict",
    blocks: [
      {
        kind: "lead",
        text: sweepVerdict(result).join(" "),
      },
      { kind: "tiles", tiles },
      metricTable("Net of costs", portfolios, mainColumns(metric), metric),
      ...notesBlocks([...notes, ...failureNotes(result)]),
    ],
  };
}

/** Gives each run that is asked for one detail. Curves go to the best runs, as far as there is room. */
function linkRuns(result: Sweep, details: RunDetails): (run: Tried) => Link {
  const { runs, baselines, curves } = result;
  const ranks = new Map<Tried, number>(runs.map((run, rank) => [run, rank]));
  const describe = (run: Tried): Block[] => {
    if ("error" in run) return [{ kind: "notes", title: "It failed", notes: [run.error] }];
    const rank = ranks.get(run) ?? 0;
    const portfolios = [{ name: `rank ${rank + 1}`, metrics: run.metrics }, ...baselines];
    if (rank >= MOST_SKETCHES) return [details.figures(portfolios.slice(0, 1))];
    const caption = rank > 0 && baselines.length > 0 ? "The baselines are those of the best run." : undefined;
    return [
      ...details.sketches(portfolios, [curves.runs[rank], ...curves.baselines], result),
      { ...details.figures(portfolios), caption },
    ];
  };
  const links = new Map<Tried, Link>();
  return (run) => {
    const { parameters } = run;
    const link =
      links.get(run) ??
      details.add(formatParameters(parameters), [...describe(run), details.command(parameters, result)]);
    links.set(run, link);
    return link;
  };
}

function runsBlock(result: Sweep, linkTo: (run: Tried) => Link): Block {
  const table = runTable(result, MOST_RUNS);
  return {
    ...table,
    kind: "table",
    title: `Ranked by ${metricColumn(result.metric).title}`,
    caption: captionTruncated(
      "Choose a run to open it. Filter by name=value.",
      table.rows.length,
      result.runs.length,
      "runs, the best",
    ),
    textColumns: 1 + result.varied.length,
    deciding: [decidingTitles(result.metric)[0], ...result.varied],
    links: result.runs.slice(0, MOST_RUNS).map(linkTo),
  };
}

export function sweepPage(result: Sweep, commands: SearchCommands = {}): Page {
  const details = new RunDetails(result, commands);
  const linkTo = linkRuns(result, details);
  const { name, runs, simulated } = result;
  return {
    title: name,
    subtitle: `A sweep of ${counted(runs.length, "run")}, ${formatRange(result)}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(result),
      { title: "Parameters", blocks: parameterMaps(result, linkTo) },
      { title: "Runs", blocks: [runsBlock(result, linkTo)] },
      failuresSection(result),
      repeatSection({ ...describeConditions(result.conditions), command: commands.command }),
    ],
    details: details.sections,
  };
}
