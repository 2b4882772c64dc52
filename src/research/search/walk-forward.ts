import * as z from "zod";
import { finiteOrNull } from "../../analytics/metrics.js";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import type { Parameters, StrategySource } from "../../engine/strategy/strategy.js";
import { sum } from "../../math/statistics.js";
import { buildComparison, withDistinctNames } from "../compare.js";
import { recordConditions } from "../conditions.js";
import { withDispatch } from "../jobs/dispatcher.js";
import { createJob } from "../jobs/job.js";
import { type SearchSetup, setUpSearch } from "../jobs/search-setup.js";
import { fitSpan } from "../plan.js";
import { prepareBaselines, prepareStrategy } from "../prepared-strategy.js";
import { type BacktestResult, collectCharts } from "../result.js";
import { simulate } from "../simulate.js";
import type { Span } from "../span.js";
import { checkRunCount, type GridOptions, gridShape } from "./grid.js";
import { type SearchOptions, searchShape } from "./options.js";
import { checkMetric } from "./ranking.js";
import type { Fold, MetricName, WalkForward } from "./results.js";
import { rankTrials } from "./trials.js";
import { listVariants } from "./variants.js";
import { after, type Duration, durationSchema, spanBetween, toDateRange, windowOrigin } from "./windows.js";

export interface WalkForwardOptions extends SearchOptions, GridOptions {
  /** The span on which parameters are chosen. Default `"3y"`. */
  readonly train?: Duration;
  /** The span that they then trade. The last may be shorter. Default `"1y"`. */
  readonly test?: Duration;
  /** Start every training span on the first day, so that it grows. Default false. */
  readonly anchored?: boolean;
}

const shape = {
  ...searchShape,
  ...gridShape,
  train: durationSchema.default("3y"),
  test: durationSchema.default("1y"),
  anchored: z.boolean().default(false),
};
type Checked = z.output<z.ZodObject<typeof shape>>;

interface Choice extends Span {
  readonly parameters: Parameters;
}

/** Chooses parameters on each training span and trades the next span with them, all on one account. */
export async function walkForward(
  strategy: StrategySource | string,
  options: WalkForwardOptions,
): Promise<WalkForward> {
  const checked = parseOptions("walkForward", shape, options);
  const { metric, anchored } = checked;
  checkMetric(metric, checked.benchmark);
  const setup = await setUpSearch(strategy, checked);
  const { name, parameters, varied, settings, span, failures } = listVariants(setup, checked);
  const { market } = settings;
  const spans = foldSpans(span, { ...checked, market });
  checkRunCount(spans.length * parameters.length);

  const jobs = spans.flatMap(({ train }) =>
    parameters.map((values) => createJob("strategy", values, toDateRange(market, train))),
  );
  const outcomes = await withDispatch(setup, checked, (dispatch) => dispatch(jobs));
  const searches = spans.map((_, i) =>
    rankTrials(parameters, outcomes.slice(i * parameters.length, (i + 1) * parameters.length), metric),
  );
  const choices = spans.map(({ test }, i) => ({ ...test, parameters: searches[i].trials[0].parameters }));
  const tested = fitSpan(settings, { ...span, firstIndex: choices[0].firstIndex });
  const { comparison, spells } = await trade(choices, { ...setup, settings: tested }, checked);

  const outOfSample = comparison.portfolios[0].records.measure(choices);
  const folds = spans.map(({ train, test }, i) => ({
    train: toDateRange(market, train),
    test: toDateRange(market, test),
    parameters: choices[i].parameters,
    inSample: searches[i].trials[0].metrics,
    outOfSample: outOfSample[i],
  }));
  const failed = searches.flatMap((search, i) =>
    search.failures.map((run) => ({ ...folds[i].train, ...run })),
  );
  const { simulated, notes, conditions } = comparison;
  return {
    name,
    metric,
    varied,
    anchored,
    folds,
    ...meanOverFolds(
      folds,
      spans.map(({ test }) => test.lastIndex - test.firstIndex + 1),
      metric,
    ),
    spells,
    comparison,
    failures: [...failures, ...failed],
    simulated,
    notes,
    conditions,
  };
}

function meanOverFolds(
  folds: readonly Fold[],
  days: readonly number[],
  metric: MetricName,
): Pick<WalkForward, "inSample" | "outOfSample"> {
  const weights = folds.map(({ inSample, outOfSample }, i) =>
    typeof inSample[metric] === "number" && typeof outOfSample[metric] === "number" ? days[i] : 0,
  );
  const weigh = (side: "inSample" | "outOfSample"): number | null =>
    finiteOrNull(sum(folds.map((fold, i) => weights[i] * (fold[side][metric] ?? 0))) / sum(weights));
  return { inSample: weigh("inSample"), outOfSample: weigh("outOfSample") };
}

function foldSpans(
  whole: Span,
  { market, from, train, test, anchored }: Checked,
): { train: Span; test: Span }[] {
  const origin = windowOrigin(market, whole, from);
  const spans: { train: Span; test: Span }[] = [];
  for (let folds = 0; ; folds++) {
    const split = after(origin, [train, 1], [test, folds]);
    const next = spanBetween(market, split, after(origin, [train, 1], [test, folds + 1]));
    if (next.firstIndex > whole.lastIndex) break;
    if (next.firstIndex > next.lastIndex) continue;
    const past = spanBetween(market, anchored ? origin : after(origin, [test, folds]), split);
    if (past.lastIndex <= past.firstIndex)
      throw new InputError(`A training span of ${train} has under two trading days. Give a longer --train.`);
    spans.push({ train: past, test: { ...next, lastIndex: Math.min(next.lastIndex, whole.lastIndex) } });
  }
  if (spans.length > 0) return spans;
  const range = toDateRange(market, whole);
  throw new InputError(
    `From ${range.from} to ${range.to}, no day is left after training for ${train}. Give a shorter --train.`,
  );
}

/** A strategy whose parameters are chosen again simply goes on. At a change, a fresh one takes over the holdings. */
async function trade(
  choices: readonly Choice[],
  { source, settings }: SearchSetup,
  options: Checked,
): Promise<Pick<WalkForward, "comparison" | "spells">> {
  const spells: Choice[] = [];
  for (const choice of choices) {
    const goesOn = spells.at(-1)?.parameters === choice.parameters;
    spells.push({ ...choice, firstIndex: ((goesOn && spells.pop()) || choice).firstIndex });
  }
  const strategies = spells.map(({ parameters }) =>
    withDistinctNames([
      prepareStrategy(source, parameters),
      ...(options.baselines ? prepareBaselines(source, parameters) : []),
    ]),
  );
  const portfolios: BacktestResult[] = [];
  for (const position of strategies[0].keys()) {
    const legs = spells.map(({ firstIndex, lastIndex }, i) => ({
      firstIndex,
      lastIndex,
      strategy: strategies[i][position],
    }));
    portfolios.push(await simulate(legs, settings, options));
  }
  const span = { firstIndex: spells[0].firstIndex, lastIndex: spells[spells.length - 1].lastIndex };
  return {
    comparison: { ...buildComparison(portfolios, settings, span), conditions: recordConditions(options) },
    spells: spells.map((spell, i) => ({
      ...toDateRange(settings.market, spell),
      parameters: spell.parameters,
      charts: collectCharts(strategies[i][0]),
    })),
  };
}
