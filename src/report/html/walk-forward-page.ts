import type { DateRange, WalkForward } from "../../research/search/results.js";
import { formatPercent } from "../format.js";
import { metricColumn } from "../metric-columns.js";
import { foldMetric } from "../search-tables.js";
import { formatParameters, formatRange, SIMULATED } from "../wording.js";
import { toDay } from "./compact.js";
import { detailSections } from "./comparison-page.js";
import type { Colour, Page, RangeRow, Section } from "./page.js";
import { buildRecipe, repeatSection } from "./repeat.js";
import { failureNotes, failuresSection } from "./search.js";
import { verdictSection } from "./verdict.js";

function rangeBar({ from, to }: DateRange, colour: Colour): RangeRow["spans"][number] {
  return { from: toDay(from), to: toDay(to), colour };
}

function foldsSection(walk: WalkForward): Section {
  const { folds, metric, varied } = walk;
  const { key, title, format } = metricColumn(foldMetric(walk));
  return {
    title: "Folds",
    blocks: [
      {
        kind: "ranges",
        axis: "day",
        title: "Timeline",
        caption: `Each grey span chose the parameters with the best ${metricColumn(metric).title}. The blue span after it traded them.`,
        rows: folds.map(({ train, test, parameters }, i) => ({
          label: `Fold ${i + 1}`,
          text: formatParameters(parameters),
          spans: [rangeBar(train, "grey"), rangeBar(test, 0)],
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
          format(inSample[key]),
          format(outOfSample[key]),
          formatPercent(outOfSample.totalReturn),
        ]),
      },
    ],
  };
}

export function walkForwardPage(result: WalkForward, command?: string): Page {
  const { name, folds, anchored, comparison, simulated } = result;
  const tested = formatRange({ from: folds[0].test.from, to: folds[folds.length - 1].test.to });
  return {
    title: name,
    subtitle: `${anchored ? "Anchored" : "Rolling"} walk-forward, out of sample from ${tested}`,
    warning: simulated ? SIMULATED : undefined,
    sections: [
      verdictSection(comparison, failureNotes(result)),
      foldsSection(result),
      ...detailSections(comparison),
      failuresSection(result),
      repeatSection({ ...buildRecipe(result.conditions), command }),
    ],
  };
}
