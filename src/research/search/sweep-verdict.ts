import { measureOverfitting, type Overfitting } from "../../analytics/significance/overfitting.js";
import { append } from "../../core/lists.js";
import { DIRECTIONS } from "./ranking.js";
import type { MetricName, SweepRun } from "./results.js";
import type { RankedTrial } from "./trials.js";

/** The same for runs that traded alike, but for rounding. */
function outcomeKey({ metrics }: Pick<SweepRun, "metrics">): string {
  return [metrics.totalReturn, metrics.volatility, metrics.turnover].map((value) => value?.toFixed(8)).join();
}

/** The first of each set of runs that came out alike. */
export function distinctRuns<Run extends Pick<SweepRun, "metrics">>(runs: readonly Run[]): Run[] {
  const byOutcome = new Map<string, Run[]>();
  for (const run of runs) append(byOutcome, outcomeKey(run), run);
  return [...byOutcome.values()].map(([first]) => first);
}

/** The parameters whose value changed no run, of those that were seen to vary while the others stood still. */
export function findInert(runs: readonly SweepRun[], varied: readonly string[]): string[] {
  return varied.filter((name) => {
    const others = varied.filter((other) => other !== name);
    const groups = new Map<string, string[]>();
    for (const run of runs)
      append(groups, others.map((other) => run.parameters[other]).join("\n"), outcomeKey(run));
    return groups.size < runs.length && [...groups.values()].every((keys) => new Set(keys).size === 1);
  });
}

/** Tests the ranking by `metric`. Runs that came out alike are one trial, since there is no choice between them. */
export function judgeTrials(
  trials: readonly RankedTrial[],
  metric: MetricName,
  days: number,
  barsPerYear: number,
): Overfitting {
  const distinct = distinctRuns(trials);
  const merits = ({ parts }: RankedTrial): number[] =>
    parts?.[metric]?.map((value) => (value === null ? -Infinity : value * DIRECTIONS[metric])) ?? [];
  const ranking = metric === "sharpe" ? undefined : { metric, merits: distinct.map(merits) };
  const overfitting = measureOverfitting(distinct, days, barsPerYear, ranking);
  if (distinct.length > 1 || trials.length === 1) return overfitting;
  return { ...overfitting, words: `All ${trials.length} runs came out alike, so nothing was chosen.` };
}
