import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { notesUpTo } from "../../data/delistings.js";
import { checkParameters, type StrategySource } from "../../engine/strategy/strategy.js";
import { recordConditions } from "../conditions.js";
import { withDispatch } from "../jobs/dispatcher.js";
import { createJob, toError } from "../jobs/job.js";
import { setUpSearch } from "../jobs/search-setup.js";
import { fitCalendar } from "../plan.js";
import { type PreparedStrategy, prepareBaselines, prepareStrategy } from "../prepared-strategy.js";
import type { Settings } from "../settings.js";
import { findSpan } from "../span.js";
import { type SearchOptions, searchShape } from "./options.js";
import { checkMetric } from "./ranking.js";
import type { DateRange, FailedRun, Rolling, RollingWindow } from "./results.js";
import { summariseWindows, windowNotes } from "./window-summary.js";
import {
  after,
  type Duration,
  dayAfter,
  durationSchema,
  spanBetween,
  toDateRange,
  windowOrigin,
} from "./windows.js";

export interface RollingOptions extends SearchOptions {
  /** Default `"2y"`. Only whole windows run. */
  readonly window?: Duration;
  /** From one window's start to the next. Default `"6m"`. */
  readonly step?: Duration;
  /** Dates by name, such as a crash and its recovery. They replace the windows, unless `window` or `step` is given too. */
  readonly ranges?: Readonly<Record<string, DateRange>>;
}

const shape = {
  ...searchShape,
  window: durationSchema.optional(),
  step: durationSchema.optional(),
  ranges: z.record(z.string(), z.strictObject({ from: z.string(), to: z.string() })).default({}),
};
type Checked = z.output<z.ZodObject<typeof shape>>;

/** Runs a fresh strategy, given as a class or as the path of its file, and its baselines in each window. */
export async function rolling(strategy: StrategySource | string, options: RollingOptions): Promise<Rolling> {
  const checked = parseOptions("rolling", shape, options);
  const { market, metric, param, baselines } = checked;
  checkMetric(metric, checked.benchmark);
  const setup = await setUpSearch(strategy, checked);
  const prepared = prepareStrategy(setup.source, param);
  checkParameters(param, [prepared]);
  const strategies = [prepared, ...(baselines ? prepareBaselines(setup.source, param) : [])];
  const settings = fitCalendar(strategies, setup.settings);
  const named = Object.entries(checked.ranges).map(([name, range]) => ({
    name,
    ...toDateRange(settings.market, findSpan(strategies, settings, range)),
  }));
  const rolls = named.length === 0 || checked.window !== undefined || checked.step !== undefined;
  const ranges = [...(rolls ? rollingRanges(strategies, settings, checked) : []), ...named];

  const jobs = ranges.map((range) => createJob(baselines ? "both" : "strategy", param, range));
  const outcomes = await withDispatch(setup, checked, (dispatch) => dispatch(jobs));
  const { name, parameters } = prepared;
  const windows: RollingWindow[] = [];
  const failures: FailedRun[] = [];
  outcomes.forEach((outcome, i) => {
    if ("fault" in outcome) failures.push({ ...ranges[i], parameters, error: outcome.fault.message });
    else
      windows.push({
        ...ranges[i],
        portfolios: outcome.figures.portfolios,
        significance: outcome.figures.significance,
        curves: outcome.figures.curves ?? [],
      });
  });
  if (windows.length === 0 && "fault" in outcomes[0]) throw toError(outcomes[0].fault);
  const [end] = ranges
    .map(({ to }) => to)
    .sort()
    .slice(-1);
  const notes = [...notesUpTo(market, end), ...windowNotes(windows)];
  return {
    name,
    metric,
    parameters,
    windows,
    ...summariseWindows(windows, metric),
    failures,
    simulated: market.simulated,
    notes,
    conditions: recordConditions(checked),
  };
}

function rollingRanges(
  strategies: readonly PreparedStrategy[],
  settings: Settings,
  options: Checked,
): DateRange[] {
  const { market } = settings;
  const { window = "2y", step = "6m" } = options;
  const whole = findSpan(strategies, settings, options);
  const origin = windowOrigin(market, whole, options.from);
  const ranges = new Map<number, DateRange>();
  for (let steps = 0; ; steps++) {
    const end = after(origin, [step, steps], [window, 1]);
    if (end > dayAfter(market, whole)) break;
    const span = spanBetween(market, after(origin, [step, steps]), end);
    if (span.lastIndex > span.firstIndex) ranges.set(span.firstIndex, toDateRange(market, span));
  }
  if (ranges.size > 0) return [...ranges.values()];
  const { from, to } = toDateRange(market, whole);
  throw new InputError(
    `No window of ${window}, with two trading days or more, fits from ${from} to ${to}. Give another --window.`,
  );
}
