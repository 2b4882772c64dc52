import type { Rolling } from "../../research/search/results.js";
import { counted } from "../format.js";
import { columnTitles, mainColumns, metricCells, metricColumn } from "../metric-columns.js";
import { overlapNotes, SIMULATED, windowLabel } from "../wording.js";
import { sayingCut, significant, thinned, toDay } from "./compact.js";
import { metricTable } from "./metric-table.js";
import type { Block, Page, Section } from "./page.js";
import { buildRecipe, repeatSection } from "./repeat.js";
import { failureNotes, failuresSection } from "./search.js";
import { INTERVAL_CAPTION, intervalRow, inWords, notesBlocks } from "./verdict.js";

const MOST_WINDOWS = 40;

function rollingVerdict(result: Rolling): Section {
  const { name, metric, wins, worst, medians, notes } = result;
  const { title, format } = metricColumn(metric);
  const tallies = wins
    .filter(({ windows }) => windows > 0)
    .map((each) => `${each.baseline} in ${each.wins} of ${each.windows}`);
  const sentences = [
    tallies.length > 0 && `By ${title}, ${name} beat ${inWords(tallies)} windows.`,
    `The median ${title} was ${format(medians[0].metrics[metric])},`,
    `and the worst ${format(worst.portfolios[0].metrics[metric])}, over ${windowLabel(worst)}.`,
  ];
  return {
    title: "Verdict",
    blocks: [
      { kind: "lead", text: sentences.filter(Boolean).join(" ") },
      metricTable("Medians over the windows, net of costs", medians, mainColumns(metric)),
      ...notesBlocks([...notes, ...overlapNotes(result), ...failureNotes(result)]),
    ],
  };
}

function metricPlots({ windows, medians, metric }: Rolling): Block[] {
  const rolled = windows.filter(({ name }) => name === undefined);
  const { title, unit } = metricColumn(metric);
  const series = medians.map(({ name }, place) => ({
    name,
    colour: place,
    faint: place > 0,
    values: significant(rolled.map(({ portfolios }) => portfolios[place].metrics[metric] ?? null)),
  }));
  const x = rolled.map(({ from }) => toDay(from));
  const plot = { kind: "plot", style: "lines", xUnit: "day", x, unit, series } as const;
  return rolled.length > 1 ? [{ ...plot, title: `${title}, by the window's first day` }] : [];
}

function windowBlocks({ name, windows, medians, metric }: Rolling): Block[] {
  const { title, unit } = metricColumn(metric);
  const rolled = thinned(
    windows.filter((window) => window.name === undefined),
    MOST_WINDOWS,
  );
  const shown = [...rolled, ...windows.filter((window) => window.name !== undefined)];
  const cut = (caption?: string): string =>
    sayingCut(caption, shown.length, windows.length, "windows, evenly spaced");
  const beside: Block = {
    kind: "heat-map",
    title: `${title} in each window`,
    caption: cut(),
    unit,
    centre: 0,
    rows: shown.map(windowLabel),
    columns: medians.map((portfolio) => portfolio.name),
    values: shown.map(({ portfolios }) => portfolios.map(({ metrics }) => metrics[metric] ?? null)),
  };
  const intervals = medians.flatMap((portfolio, place): Block[] => {
    const rows = shown.flatMap((window) =>
      window.significance
        .filter(({ baseline }) => baseline === portfolio.name)
        .map((entry) => intervalRow(windowLabel(window), entry, place)),
    );
    return rows.length > 0 ? [{ kind: "ranges", axis: "number", title: portfolio.name, rows }] : [];
  });
  const heading = { title: `The Sharpe ratio of ${name} less a baseline's`, caption: cut(INTERVAL_CAPTION) };
  return intervals.length > 0 ? [beside, { kind: "tabs", ...heading, tabs: intervals }] : [beside];
}

function windowTable({ name, windows, metric }: Rolling): Block {
  const columns = mainColumns(metric);
  return {
    kind: "table",
    title: `${name} in each window`,
    header: ["Window", ...columnTitles(columns)],
    rows: windows.map((window) => [
      windowLabel(window),
      ...metricCells(window.portfolios[0].metrics, columns),
    ]),
  };
}

export function rollingPage(result: Rolling, command?: string): Page {
  const { name, windows, simulated, parameters } = result;
  return {
    title: name,
    subtitle: `${counted(windows.length, "window")}, each a fresh run`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      rollingVerdict(result),
      { title: "Windows", blocks: [...metricPlots(result), ...windowBlocks(result), windowTable(result)] },
      failuresSection(result),
      repeatSection({ ...buildRecipe(result.conditions), parameters, command }),
    ],
  };
}
