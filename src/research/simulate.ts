import { lastValueFrom, type Observable, tap } from "rxjs";
import type { TargetDay } from "../engine/days.js";
import { buildPipeline } from "../engine/pipeline.js";
import { openRun, type Phase, type Run } from "../engine/run.js";
import { NO_CAPS } from "../market/market-weights.js";
import type { PreparedStrategy } from "./prepared-strategy.js";
import { type BacktestResult, buildResult } from "./result.js";
import type { Listeners } from "./run-options.js";
import type { Settings } from "./settings.js";
import type { Span } from "./span.js";

/** A strategy and the days that it trades. */
export interface Leg extends Span, Pick<Phase, "live" | "playback"> {
  readonly strategy: PreparedStrategy;
}

/** The days of one leg, including those before it on which the alphas build their records. */
export function runLeg(
  leg: Leg,
  run: Run,
  onProgress: Listeners["onProgress"],
  skipsIdleDays = false,
): Observable<TargetDay> {
  const { strategy, lastIndex } = leg;
  const { days, startIndex } = buildPipeline({ ...leg, stages: strategy.stages, skipsIdleDays }, run);
  if (!onProgress) return days;
  const before = startIndex - 1;
  return days.pipe(
    tap(({ today }) => onProgress(strategy.name, (today.index - before) / (lastIndex - before))),
  );
}

/** Trades consecutive legs on one account, so that each takes over the holdings of the one before. */
export async function simulate(
  legs: readonly Leg[],
  settings: Settings,
  { onProgress, onLog }: Listeners = {},
): Promise<BacktestResult> {
  const { strategy } = legs[legs.length - 1];
  const run = openRun(settings, strategy.isBaseline ? undefined : onLog);
  for (const leg of legs) {
    await lastValueFrom(runLeg(leg, run, onProgress, !onProgress), {
      defaultValue: undefined,
    });
  }
  const { notes, targets } = run.journal;
  const result = buildResult(strategy, run, settings, legs[0].firstIndex);
  const lacksCaps = strategy.isBaseline && notes.get(NO_CAPS)?.indices.size === targets.length;
  if (!lacksCaps) return result;
  const metrics = { ...result.metrics };
  for (const name of Object.keys(metrics)) Object.assign(metrics, { [name]: null });
  const note = "No symbol has a market cap in this period. Caps come from securities.csv in the data folder.";
  return { ...buildResult(strategy, openRun(settings), settings, 0), metrics, note };
}
