import type { Trial } from "../../analytics/significance/overfitting.js";
import type { Parameters } from "../../engine/strategy/strategy.js";
import { type Fault, type Figures, type Outcome, toError } from "../jobs/job.js";
import { sortByMetric } from "./ranking.js";
import type { FailedRun, MetricName, SweepRun } from "./results.js";

export interface RankedTrial extends SweepRun, Trial, Pick<Figures, "curves" | "parts"> {
  readonly notes: readonly string[];
}

interface RankedTrials {
  /** The best first. */
  readonly trials: readonly RankedTrial[];
  readonly failures: readonly FailedRun[];
}

/** Sorts out one outcome for each set of parameters. If every run failed, it throws the first one's error. */
export function rankTrials(
  variants: readonly Parameters[],
  outcomes: readonly Outcome[],
  metric: MetricName,
): RankedTrials {
  const trials: RankedTrial[] = [];
  const failures: FailedRun[] = [];
  let firstFault: Fault | undefined;
  outcomes.forEach((outcome, i) => {
    if ("fault" in outcome) {
      firstFault ??= outcome.fault;
      failures.push({ parameters: variants[i], error: outcome.fault.message });
    } else {
      const { portfolios, moments, curves, parts } = outcome.figures;
      const [{ metrics, notes }] = portfolios;
      trials.push({
        parameters: variants[i],
        metrics,
        notes,
        sharpe: metrics.sharpe,
        moments,
        curves,
        parts,
      });
    }
  });
  if (firstFault && trials.length === 0) throw toError(firstFault);
  return { trials: sortByMetric(trials, metric), failures };
}
