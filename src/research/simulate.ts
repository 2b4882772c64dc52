import { concatMap, from, lastValueFrom, type Observable, tap } from "rxjs";
import { Desk } from "../engine/desk.js";
import { Journal } from "../engine/journal.js";
import { NO_CAPS } from "../engine/market-weights.js";
import { type Phase, Pipeline } from "../engine/pipeline.js";
import type { TradingDay } from "../engine/trading-day.js";
import type { Contender } from "./contender.js";
import { type BacktestResult, resultOf } from "./result.js";
import type { Listeners } from "./run-options.js";
import type { Settings } from "./settings.js";
import type { Span } from "./span.js";

/** A contender and the days that it trades. */
export interface Leg extends Span, Pick<Phase, "live"> {
  readonly contender: Contender;
}

/** The days of one leg on a desk, the record-keeping days before it included. */
export function daysOf(leg: Leg, desk: Desk, onProgress: Listeners["onProgress"]): Observable<TradingDay> {
  const { contender, firstIndex, lastIndex, live } = leg;
  const pipeline = new Pipeline({ stages: contender.stages, firstIndex, lastIndex, live }, desk);
  if (!onProgress) return pipeline.days();
  const before = pipeline.startIndex - 1;
  return pipeline
    .days()
    .pipe(tap(({ index }) => onProgress(contender.name, (index - before) / (lastIndex - before))));
}

/** Trades consecutive legs on one account, so that each takes over the holdings of the one before. */
export async function simulate(
  legs: readonly Leg[],
  settings: Settings,
  { onProgress, onLog }: Listeners = {},
): Promise<BacktestResult> {
  const { contender } = legs[legs.length - 1];
  const desk = new Desk(settings, contender.isBaseline ? undefined : onLog);
  await lastValueFrom(from(legs).pipe(concatMap((leg) => daysOf(leg, desk, onProgress))));
  const { journal } = desk;
  const result = resultOf(contender, journal, settings, legs[0].firstIndex);
  const lacksCaps =
    contender.isBaseline && journal.notes.get(NO_CAPS)?.indices.size === journal.decisions.length;
  if (!lacksCaps) return result;
  const metrics = { ...result.metrics };
  for (const name of Object.keys(metrics)) Object.assign(metrics, { [name]: null });
  const note = "No symbol has a market cap in this period. Caps come from securities.csv in the data folder.";
  return { ...resultOf(contender, new Journal(settings.market), settings, 0), metrics, note };
}
