import { parseOptions } from "../../core/options.js";
import { notesUpTo } from "../../data/delistings.js";
import type { StrategySource } from "../../engine/strategy/strategy.js";
import { recordConditions } from "../conditions.js";
import { withDispatch } from "../jobs/dispatcher.js";
import { createJob } from "../jobs/job.js";
import { setUpSearch } from "../jobs/search-setup.js";
import { type GridOptions, gridShape } from "./grid.js";
import { type SearchOptions, searchShape } from "./options.js";
import { checkMetric } from "./ranking.js";
import type { Sweep } from "./results.js";
import { findInert, judgeTrials } from "./sweep-verdict.js";
import { rankTrials } from "./trials.js";
import { listVariants } from "./variants.js";
import { toDateRange } from "./windows.js";

export interface SweepOptions extends SearchOptions, GridOptions {}

const shape = { ...searchShape, ...gridShape };

/** Runs a strategy, given as a class or as the path of its file, with each combination of values on the same days. */
export async function sweep(strategy: StrategySource | string, options: SweepOptions): Promise<Sweep> {
  const checked = parseOptions("sweep", shape, options);
  const { market, metric } = checked;
  checkMetric(metric, checked.benchmark);
  const setup = await setUpSearch(strategy, checked);
  return withDispatch(setup, checked, async (dispatch) => {
    const { name, parameters, varied, settings, span, failures: refused } = listVariants(setup, checked);
    const range = toDateRange(settings.market, span);
    // A ranking by another metric is tested on parts of the runs, and stored runs may be ranked by any metric later.
    const inParts = metric !== "sharpe" || checked.store !== undefined;
    const outcomes = await dispatch(
      parameters.map((values) => ({ ...createJob("strategy", values, range), inParts })),
    );
    const { trials, failures } = rankTrials(parameters, outcomes, metric);
    const [best] = trials;
    const [outcome] = checked.baselines
      ? await dispatch([createJob("baselines", best.parameters, range)])
      : [];
    const { portfolios: baselines = [], curves = [] } =
      outcome && "figures" in outcome ? outcome.figures : {};
    return {
      name,
      metric,
      ...range,
      varied,
      inert: findInert(trials, varied),
      runs: trials.map((trial) => ({ parameters: trial.parameters, metrics: trial.metrics })),
      baselines,
      overfitting: judgeTrials(trials, metric, span.lastIndex - span.firstIndex, settings.barsPerYear),
      curves: { runs: trials.map((trial) => trial.curves?.[0] ?? []), baselines: curves },
      failures: [...refused, ...failures],
      simulated: market.simulated,
      notes: [
        ...notesUpTo(market, range.to),
        ...best.notes.map((note) => `The best run: ${note}`),
        ...baselines.flatMap(({ name, note, notes }) =>
          (note ? [note] : notes).map((text) => `${name}: ${text}`),
        ),
        ...(outcome && "fault" in outcome ? [`The baselines failed: ${outcome.fault.message}`] : []),
      ],
      conditions: recordConditions(checked),
    };
  });
}
