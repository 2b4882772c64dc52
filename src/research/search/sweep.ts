import type { StrategySource } from "../../engine/strategy.js";
import { parseOptions } from "../../math/options.js";
import { conditionsOf } from "../conditions.js";
import { withDispatch } from "../jobs/dispatcher.js";
import { jobOf } from "../jobs/job.js";
import { openLab } from "../jobs/lab.js";
import { overfittingOf } from "../significance/overfitting.js";
import { type GridOptions, gridShape } from "./grid.js";
import { type SearchOptions, searchShape } from "./options.js";
import { checkMetric } from "./ranking.js";
import type { Sweep } from "./results.js";
import { rankTrials } from "./trials.js";
import { variantsOf } from "./variants.js";
import { rangeOf } from "./windows.js";

export interface SweepOptions extends SearchOptions, GridOptions {}

/** Runs a strategy, given as a class or as the path of its file, with each combination of values on the same days. */
export async function sweep(strategy: StrategySource | string, options: SweepOptions): Promise<Sweep> {
  const checked = parseOptions("sweep", { ...searchShape, ...gridShape }, options);
  const { market, metric } = checked;
  checkMetric(metric, checked.benchmark);
  const lab = await openLab(strategy, checked);
  return withDispatch(lab, checked, async (dispatch) => {
    const { name, parameters, varied, span, failures: refused } = variantsOf(lab, checked);
    const range = rangeOf(market, span);
    const outcomes = await dispatch(parameters.map((values) => jobOf("strategy", values, range)));
    const { trials, failures } = rankTrials(parameters, outcomes, metric);
    const [best] = trials;
    const [outcome] = checked.baselines ? await dispatch([jobOf("baselines", best.parameters, range)]) : [];
    const baselines = outcome && "figures" in outcome ? outcome.figures.portfolios : [];
    return {
      name,
      metric,
      ...range,
      varied,
      runs: trials.map((trial) => ({ parameters: trial.parameters, metrics: trial.metrics })),
      baselines,
      overfitting: overfittingOf(trials, span.lastIndex - span.firstIndex, lab.settings.barsPerYear),
      failures: [...refused, ...failures],
      simulated: market.simulated,
      notes: [
        ...market.notes,
        ...best.notes.map((note) => `The best run: ${note}`),
        ...baselines.flatMap(({ name, note }) => (note ? [`${name}: ${note}`] : [])),
        ...(outcome && "fault" in outcome ? [`The baselines failed: ${outcome.fault.message}`] : []),
      ],
      conditions: conditionsOf(checked),
    };
  });
}
