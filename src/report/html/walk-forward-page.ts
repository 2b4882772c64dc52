import type { DateRange, WalkForward } from "../../research/search/results.js";
import { SIMULATED } from "../comparison-table.js";
import { formatPercent } from "../format.js";
import { dayOf } from "./compact.js";
import { detailSections } from "./comparison-page.js";
import { columnOf } from "./metric-table.js";
import type { Colour, Page, RangeRow, Section } from "./page.js";
import { formatParameters, repeatSection } from "./repeat.js";
import { contextOf, type ReportOptions, recipeOf } from "./run-context.js";
import { failureNotes, failuresSection, formatRange } from "./search.js";
import { verdictSection } from "./verdict.js";

function spanOf({ from, to }: DateRange, colour: Colour): RangeRow["spans"][number] {
  return { from: dayOf(from), to: dayOf(to), colour };
}

function foldsSection({ folds, metric, varied }: WalkForward): Section {
  const { title, format } = columnOf(metric);
  return {
    title: "Folds",
    blocks: [
      {
        kind: "ranges",
        axis: "day",
        title: "Timeline",
        caption: `Each grey span chose the parameters with the best ${title}. The blue span after it traded them.`,
        rows: folds.map(({ train, test, parameters }, i) => ({
          label: `Fold ${i + 1}`,
          text: formatParameters(parameters),
          spans: [spanOf(train, "grey"), spanOf(test, 0)],
        })),
      },
      {
        kind: "table",
        title: "In sample against out of sample",
        caption: "What is lost from one to the other was fitted to the past, or was the market's own change.",
        header: ["Fold", "Trained on", "Traded", ...varied, `${title} in`, `${title} out`, "Return out"],
        textColumns: 3 + varied.length,
        rows: folds.map(({ train, test, parameters, inSample, outOfSample }, i) => [
          String(i + 1),
          formatRange(train),
          formatRange(test),
          ...varied.map((name) => String(parameters[name])),
          format(inSample[metric]),
          format(outOfSample[metric]),
          formatPercent(outOfSample.totalReturn),
        ]),
      },
    ],
  };
}

export function walkForwardPage(result: WalkForward, options: ReportOptions): Page {
  const { name, folds, anchored, comparison, simulated } = result;
  const context = contextOf(options);
  const tested = formatRange({ from: folds[0].test.from, to: folds[folds.length - 1].test.to });
  return {
    title: name,
    subtitle: `${anchored ? "Anchored" : "Rolling"} walk-forward, out of sample from ${tested}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(comparison, failureNotes(result)),
      foldsSection(result),
      ...detailSections(comparison, context),
      failuresSection(result),
      repeatSection({ ...recipeOf(context), parameters: context.param }),
    ],
  };
}
