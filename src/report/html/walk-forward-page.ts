import type { DateRange, Fold, WalkForward } from "../../research/search/results.js";
import { formatPercent } from "../format.js";
import { metricColumn } from "../metric-columns.js";
import { foldsVerdict } from "../search-verdicts.js";
import { formatParameters, formatRange, SIMULATED } from "../wording.js";
import { chartBlocks, chartWithin, nameCharts } from "./chart-blocks.js";
import { toDay } from "./compact.js";
import { detailSections } from "./comparison-page.js";
import type { Block, Colour, Page, RangeRow, Section } from "./page.js";
import { describeConditions, repeatSection } from "./repeat.js";
import { growthPlot, RunDetails, type SearchCommands } from "./run-details.js";
import { failureNotes, failuresSection } from "./search.js";
import { packSymbols } from "./symbol-records.js";
import { verdictSection } from "./verdict.js";

function rangeBar({ from, to }: DateRange, colour: Colour): RangeRow["spans"][number] {
  return { from: toDay(from), to: toDay(to), colour };
}

/** The fold's part of the one account, from the close before it. */
function foldBlocks({ comparison }: WalkForward, fold: Fold, details: RunDetails): Block[] {
  const { dates, portfolios } = comparison;
  const { train, test, parameters, inSample, outOfSample } = fold;
  const [first, end] = [Math.max(dates.indexOf(test.from) - 1, 0), dates.indexOf(test.to) + 1];
  const curves = portfolios.map(({ name, unitValue }) => ({
    name,
    growth: unitValue.slice(first, end).map((value) => value / unitValue[first]),
  }));
  const figures = details.figures([
    { name: "out of sample", metrics: outOfSample },
    { name: "in sample", metrics: inSample },
  ]);
  const caption =
    "This starts from cash, where the fold took over the holdings before it, so its figures differ a little.";
  return [
    growthPlot(dates.slice(first, end).map(toDay), curves),
    { ...figures, colours: [0, "grey"] },
    details.command(parameters, train, "Run its training span"),
    { ...details.command(parameters, test, "Run its test span"), caption },
  ];
}

/** The charts of each instance of the strategy, over the days that it traded. */
function modelBlocks({ spells }: WalkForward): Block[] {
  const tabs = spells.map((spell) => ({
    kind: "group" as const,
    title: formatRange(spell),
    caption: `The models that traded these days, with ${formatParameters(spell.parameters)}. A chart without dates is as of their end.`,
    blocks: chartBlocks(
      nameCharts(spell.charts).map((chart) => chartWithin(chart, spell)),
      1 / spells.length,
    ),
  }));
  return tabs.some(({ blocks }) => blocks.length > 0) ? [{ kind: "tabs", tabs }] : [];
}

function foldsSection(walk: WalkForward, details: RunDetails): Section {
  const { folds, metric, varied } = walk;
  const { key, title, format } = metricColumn(metric);
  const links = folds.map((fold, i) =>
    details.add(`Fold ${i + 1}: ${formatParameters(fold.parameters)}`, foldBlocks(walk, fold, details)),
  );
  return {
    title: "Folds",
    blocks: [
      { kind: "lead", text: foldsVerdict(walk) },
      {
        kind: "ranges",
        axis: "day",
        title: "Timeline",
        caption: `Each grey span chose the parameters with the best ${title}. The blue span after it traded them.`,
        rows: folds.map(({ train, test, parameters }, i) => ({
          label: `Fold ${i + 1}`,
          text: formatParameters(parameters),
          link: links[i],
          spans: [rangeBar(train, "grey"), rangeBar(test, 0)],
        })),
      },
      {
        kind: "table",
        title: "In sample against out of sample",
        caption: "What is lost from one to the other was fitted to the past, or was the market's own change.",
        header: ["Fold", "Trained on", "Traded", ...varied, `${title} in`, `${title} out`, "Return out"],
        deciding: [`${title} in`, `${title} out`, ...varied],
        links,
        textColumns: 3 + varied.length,
        rows: folds.map(({ train, test, parameters, inSample, outOfSample }, i) => [
          String(i + 1),
          formatRange(train),
          formatRange(test),
          ...varied.map((name) => String(parameters[name])),
          format(inSample[key]),
          format(outOfSample[key]),
          formatPercent(outOfSample.totalReturn),
        ]),
      },
    ],
  };
}

export function walkForwardPage(result: WalkForward, commands: SearchCommands = {}): Page {
  const details = new RunDetails(result, commands);
  const { name, folds, anchored, comparison, simulated } = result;
  const tested = formatRange({ from: folds[0].test.from, to: folds[folds.length - 1].test.to });
  return {
    title: name,
    subtitle: `${anchored ? "Anchored" : "Rolling"} walk-forward, out of sample from ${tested}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(comparison, failureNotes(result)),
      foldsSection(result, details),
      ...detailSections(comparison, modelBlocks(result)),
      failuresSection(result),
      repeatSection({ ...describeConditions(result.conditions), command: commands.command }),
    ],
    details: details.sections,
    symbols: packSymbols(comparison.portfolios[0]),
  };
}
