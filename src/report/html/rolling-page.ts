import type { Rolling, RollingWindow } from "../../research/search/results.js";
import { counted } from "../format.js";
import { columnTitles, decidingTitles, mainColumns, metricCells, metricColumn } from "../metric-columns.js";
import { rollingVerdict } from "../search-verdicts.js";
import { overlapNotes, SIMULATED, windowLabel } from "../wording.js";
import { captionTruncated, significant, thinned, toDay } from "./compact.js";
import { metricMap } from "./metric-scale.js";
import { metricTable } from "./metric-table.js";
import type { Block, Link, Page, Section } from "./page.js";
import { describeConditions, repeatSection } from "./repeat.js";
import { RunDetails, type SearchCommands } from "./run-details.js";
import { failureNotes, failuresSection } from "./search.js";
import { INTERVAL_CAPTION, intervalRow, notesBlocks } from "./verdict.js";

const MOST_WINDOWS = 40;
const MOST_SKETCHES = 300;

function verdictSection(result: Rolling): Section {
  const { metric, medians, notes } = result;
  return {
    title: "Verdict",
    blocks: [
      { kind: "lead", text: rollingVerdict(result).join(" ") },
      metricTable("Medians over the windows, net of costs", medians, mainColumns(metric), metric),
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

type Links = ReadonlyMap<RollingWindow, Link>;

function linkWindows({ windows, worst, conditions }: Rolling, details: RunDetails): Links {
  const sketched = new Set([...thinned(windows, MOST_SKETCHES), worst]);
  return new Map(
    windows.map((window) => [
      window,
      details.add(windowLabel(window), [
        ...(sketched.has(window) ? details.sketches(window.portfolios, window.curves, window) : []),
        details.figures(window.portfolios),
        details.command(conditions.param, window),
      ]),
    ]),
  );
}

function windowBlocks({ name, windows, medians, metric, worst }: Rolling, links: Links): Block[] {
  const spaced = thinned(
    windows.filter((window) => window.name === undefined),
    MOST_WINDOWS,
  );
  const shown = windows.filter(
    (window) => window === worst || window.name !== undefined || spaced.includes(window),
  );
  const cut = (caption?: string): string =>
    captionTruncated(caption, shown.length, windows.length, "windows: the worst, and others evenly spaced");
  const values = shown.map(({ portfolios }) => portfolios.map(({ metrics }) => metrics[metric] ?? null));
  const beside: Block = {
    ...metricMap(metric, values),
    title: `${metricColumn(metric).title} in each window`,
    caption: cut("Choose a window to open it."),
    rows: shown.map(windowLabel),
    columns: medians.map((portfolio) => portfolio.name),
    marks: shown.map((window) => [{ link: links.get(window), flag: window === worst ? "worst" : undefined }]),
  };
  const intervals = medians.flatMap((portfolio, place): Block[] => {
    const rows = shown.flatMap((window) =>
      window.significance
        .filter(({ baseline }) => baseline === portfolio.name)
        .map((entry) => ({
          ...intervalRow(windowLabel(window) + (window === worst ? " (worst)" : ""), entry, place),
          link: links.get(window),
        })),
    );
    return rows.length > 0 ? [{ kind: "ranges", axis: "number", title: portfolio.name, rows }] : [];
  });
  const heading = { title: `The Sharpe ratio of ${name} less a baseline's`, caption: cut(INTERVAL_CAPTION) };
  return intervals.length > 0
    ? [beside, { kind: "tabs", folded: true, ...heading, tabs: intervals }]
    : [beside];
}

function windowTable({ name, windows, metric }: Rolling, links: Links): Block {
  const columns = mainColumns(metric);
  return {
    kind: "table",
    title: `${name} in each window`,
    deciding: decidingTitles(metric),
    links: [...links.values()],
    header: ["Window", ...columnTitles(columns)],
    rows: windows.map((window) => [
      windowLabel(window),
      ...metricCells(window.portfolios[0].metrics, columns),
    ]),
  };
}

export function rollingPage(result: Rolling, commands: SearchCommands = {}): Page {
  const details = new RunDetails(result, commands);
  const links = linkWindows(result, details);
  const { name, windows, simulated, parameters } = result;
  return {
    title: name,
    subtitle: `${counted(windows.length, "window")}, each a fresh run`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(result),
      {
        title: "Windows",
        blocks: [...metricPlots(result), ...windowBlocks(result, links), windowTable(result, links)],
      },
      failuresSection(result),
      repeatSection({ ...describeConditions(result.conditions), parameters, command: commands.command }),
    ],
    details: details.sections,
  };
}
