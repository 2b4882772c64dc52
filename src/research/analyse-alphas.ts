import { lastValueFrom, tap } from "rxjs";
import * as z from "zod";
import { type AlphaAnalysis, analyseAlpha } from "../analytics/alphas/analyse-alpha.js";
import type { AlphaForecasts, Forecasts } from "../analytics/alphas/forecasts.js";
import { InputError } from "../core/errors.js";
import { count, parseOptions } from "../core/options.js";
import type { Market } from "../data/market.js";
import { openRun } from "../engine/run.js";
import type { StageSet } from "../engine/strategy/stage-set.js";
import { checkParameters, type Parameters, type StrategySource } from "../engine/strategy/strategy.js";
import { ImmediateExecution } from "../execution/immediate-execution.js";
import { type Schedule, scheduleSchema } from "../market/schedule.js";
import { toForecasts } from "./batch-forecasts.js";
import { planRun } from "./plan.js";
import { prepareStrategy } from "./prepared-strategy.js";
import { checkRunOptions, type RunOptions, runShape } from "./run-options.js";
import { resolveSettings, type Settings } from "./settings.js";
import { type Leg, runLeg } from "./simulate.js";

/** The options of a run that have nothing to do with trading. */
const RUN_OPTIONS = [
  ...["market", "symbols", "from", "to", "param", "seed", "benchmark"],
  ...["riskFree", "riskFreeUnit", "barsPerYear", "onProgress", "onLog"],
] as const;

export interface AlphaStudyOptions extends Pick<RunOptions, (typeof RUN_OPTIONS)[number]> {
  /** The spans of the returns, in bars. Default `[1, 5, 21, 63]`. */
  readonly horizons?: readonly number[];
  /** Default 5. */
  readonly quantiles?: number;
  /** When the alphas that have no schedule of their own update. Default: the strategy's `rebalance`. */
  readonly schedule?: Schedule;
}

export interface AlphaStudy {
  /** The strategy's. */
  readonly name: string;
  readonly parameters: Parameters;
  readonly from: string;
  readonly to: string;
  readonly market: Market;
  readonly seed: number;
  readonly alphas: readonly AlphaAnalysis[];
}

export const alphaStudyShape: z.ZodRawShape = {
  ...Object.fromEntries(RUN_OPTIONS.map((name) => [name, runShape[name]])),
  horizons: z.array(count()).min(1, "needs a horizon").optional(),
  quantiles: count(2).max(100, "must be at most 100").optional(),
  schedule: scheduleSchema.optional(),
};

/** Runs a strategy's universe and alphas, with no portfolio, and measures how well each alpha ranks the returns that follow. */
export async function analyseAlphas(source: StrategySource, given: AlphaStudyOptions): Promise<AlphaStudy> {
  parseOptions("analyseAlphas", alphaStudyShape, given);
  const { horizons = [1, 5, 21, 63], quantiles = 5, schedule, ...rest } = given;
  const options = checkRunOptions("analyseAlphas", rest);
  const prepared = prepareStrategy(source, options.param);
  checkParameters(options.param, [prepared]);
  const { name, parameters, stages } = prepared;
  if (stages.alphas.length === 0)
    throw new InputError(`${name} has no alphas to study. List them in its "alphas".`);
  const strategy = { ...prepared, stages: withoutTrading(stages, schedule) };
  const { settings, span } = planRun([strategy], resolveSettings(options), options);
  const forecasts = await collectForecasts({ strategy, ...span }, settings);
  const { market, barsPerYear, seed } = settings;
  const ascending = [...new Set(horizons)].sort((a, b) => a - b);
  const analysis = { market, lastIndex: span.lastIndex, barsPerYear, horizons: ascending, quantiles };
  return {
    name,
    parameters,
    from: market.dates[span.firstIndex],
    to: market.dates[span.lastIndex],
    market: options.market,
    seed,
    alphas: forecasts.map((alpha) => analyseAlpha(alpha, forecasts, analysis)),
  };
}

/** The portfolio model leaves only its prior, from which some alphas measure their views. */
function withoutTrading(stages: StageSet, rebalance = stages.rebalance): StageSet {
  const portfolio = { prior: stages.portfolio.prior, targets: () => new Map() };
  return {
    ...stages,
    rebalance,
    portfolio,
    hasPortfolio: false,
    risk: [],
    rules: {},
    execution: new ImmediateExecution(),
  };
}

async function collectForecasts(leg: Leg, settings: Settings): Promise<AlphaForecasts[]> {
  const { onProgress, onLog } = settings.options;
  const alphas = leg.strategy.stages.alphas.map(({ name }) => ({
    name,
    updates: [] as Forecasts[],
    memberCount: 0,
  }));
  const days = runLeg(leg, openRun(settings, onLog), onProgress).pipe(
    tap(({ insights, today }) => {
      for (const batch of insights) {
        const alpha = alphas[alphas.findIndex(({ name }) => name === batch.origin.alpha)];
        alpha.updates.push(toForecasts(batch));
        alpha.memberCount += today.universe.memberCount;
      }
    }),
  );
  await lastValueFrom(days);
  return alphas;
}
