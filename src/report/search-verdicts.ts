import { merit } from "../research/search/ranking.js";
import type { Rolling, Sweep, WalkForward } from "../research/search/results.js";
import { counted } from "./format.js";
import { metricColumn } from "./metric-columns.js";
import { formatParameters, inWords, windowLabel } from "./wording.js";

// What each kind of search found, in sentences for the terminal and the page alike.

export function rollingVerdict({ name, metric, wins, worst, medians }: Rolling): string[] {
  const { title, format } = metricColumn(metric);
  const tallies = wins
    .filter(({ windows }) => windows > 0)
    .map((each) => `${each.baseline} in ${each.wins} of ${counted(each.windows, "window")}`);
  return [
    ...(tallies.length > 0 ? [`By ${title}, ${name} beat ${inWords(tallies)}.`] : []),
    `The median ${title} was ${format(medians[0].metrics[metric])}.`,
    `The worst window is ${windowLabel(worst)}: ${title} ${format(worst.portfolios[0].metrics[metric])}.`,
  ];
}

function standingSentences({ runs, baselines, metric }: Sweep): string[] {
  const { title, format } = metricColumn(metric);
  const own = merit(runs[0].metrics, metric) ?? Number.NaN;
  const rivals = (side: number): string =>
    inWords(
      baselines
        .filter(({ metrics }) => side * (own - (merit(metrics, metric) ?? Number.NaN)) > 1e-9)
        .map(({ name, metrics }) => `${name} (${format(metrics[metric])})`),
    );
  const [trailed, led] = [rivals(-1), rivals(1)];
  const clauses = [trailed && `loses to ${trailed}`, led && `beats ${led}`].filter(Boolean);
  return clauses.length > 0
    ? [`With ${title} ${format(runs[0].metrics[metric])}, the best run ${clauses.join(", but ")}.`]
    : [];
}

export function sweepVerdict(sweep: Sweep): string[] {
  const { runs, metric, varied, inert, overfitting } = sweep;
  const best = formatParameters(runs[0].parameters);
  const isChoice = inert.length === 0 || inert.length < varied.length;
  return [
    ...(isChoice ? [`By ${metricColumn(metric).title}, the best run has ${best}.`] : []),
    ...inert.map((name) => `The parameter ${name} made no difference.`),
    ...standingSentences(sweep),
    overfitting.words,
  ];
}

export function foldsVerdict({ metric, inSample, outOfSample }: WalkForward): string {
  const { title, format } = metricColumn(metric);
  return (
    `${title} was ${format(inSample)} in sample and ${format(outOfSample)} out of sample, ` +
    "as a mean over the folds, weighted by the days that they traded."
  );
}
