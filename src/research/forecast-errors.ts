import * as z from "zod";
import { forecasterSchema, type TrainingOptions, trainingShape } from "../alphas/forecast/options.js";
import { WalkForward } from "../alphas/forecast/walk-forward.js";
import { ForecastTally, type ModelErrors } from "../analytics/forecast-tally.js";
import { type AccuracyTest, dieboldMariano } from "../analytics/significance/diebold-mariano.js";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import { indexFrom, indexUpTo, parseDay } from "../data/day.js";
import { Universe } from "../engine/universe.js";
import type { Forecaster } from "../learn/forecaster.js";
import { History } from "../market/history.js";
import { type RunOptions, runShape } from "./run-options.js";

export interface ForecastErrorOptions
  extends TrainingOptions,
    Pick<RunOptions, "market" | "symbols" | "to" | "seed" | "onLog"> {
  readonly forecasters: readonly Forecaster[];
  /** The first day whose close is forecast. Default: a year before the last, or as soon after as can be. */
  readonly from?: string;
  /** Called with what is being done, and the share of it that is done. */
  readonly onProgress?: (work: string, done: number) => void;
}

/** A model's errors, with the Diebold-Mariano test of its squared return errors against those of no change. */
export interface RankedModel extends ModelErrors, AccuracyTest {
  /** By `returnRmse`, from 1. Equal errors share a rank. */
  readonly rank: number;
  /** `unclear` unless `pValue` is under 0.05 ÷ the number of forecasters. */
  readonly verdict: "better" | "worse" | "unclear";
}

export interface ForecastErrors {
  /** The days whose closes were forecast. */
  readonly dates: readonly string[];
  /** How many forecasts each model made: the same symbols and days for all. */
  readonly forecasts: number;
  /** The forecasters, then `no-change`. */
  readonly models: readonly RankedModel[];
  readonly seed: number;
  readonly simulated: boolean;
}

const DEFAULT_TEST_DAYS = 252;
const SIGNIFICANCE = 0.05;

const shape = {
  ...z
    .object(runShape)
    .pick({ market: true, symbols: true, from: true, to: true, seed: true, onProgress: true, onLog: true })
    .shape,
  ...trainingShape,
  forecasters: z.array(forecasterSchema).min(1, "must hold at least one forecaster"),
};

/**
 * Scores each forecaster's out-of-sample forecast of the next close, made as `ForecastAlpha` makes it, beside the
 * forecast of no change. Both closes are in the terms of the earlier one, so a split or dividend is no error.
 */
export async function forecastErrors(options: ForecastErrorOptions): Promise<ForecastErrors> {
  const settings = parseOptions("forecastErrors", shape, options);
  const { market, forecasters, seed, onProgress, onLog } = settings;
  const names = [...forecasters.map(({ name }) => name), "no-change"];
  const repeated = names.find((name, place) => names.indexOf(name) < place);
  if (repeated) throw new InputError(`Two models are named "${repeated}". Give each once.`);
  const models = forecasters.map((forecaster) => {
    const { name } = forecaster;
    const report = (share: number): void => onProgress?.(`fitting ${name}`, share);
    return new WalkForward({ ...settings, name, forecaster, horizonBars: 1, onProgress: report });
  });
  const warmUpBars = Math.max(...models.map((model) => model.warmUpBars));
  const universe = new Universe(settings, undefined);
  const [first, last] = testDays(settings, universe.firstReadyIndex(warmUpBars) + 1, warmUpBars);

  const tallies = names.map((name) => new ForecastTally(name));
  const dates: string[] = [];
  for (let index = first - 1; index < last; index++) {
    universe.advanceTo(index);
    const date = market.dates[index];
    const [history, next] = [new History(market, index), new History(market, index + 1)];
    const symbols = universe.readyCandidates(index, warmUpBars).listNames();
    const traded = symbols.map((symbol) => next.barCount(symbol) > history.barCount(symbol));
    if (!traded.includes(true)) continue;
    const slice = { date, symbols, history, seed, log: (message: string) => onLog?.({ date, message }) };
    for (const [place, tally] of tallies.entries()) {
      const forecasts = await models.at(place)?.forecast(slice);
      symbols.forEach((symbol, i) => {
        const error = (forecasts?.[i].expectedReturn ?? 0) - next.trailingReturn(symbol, 1);
        if (traded[i]) tally.add(error, history.closes(symbol, 1)[0]);
      });
      tally.endDay();
    }
    dates.push(market.dates[index + 1]);
    onProgress?.("forecasting", (index + 2 - first) / (last + 1 - first));
  }
  if (dates.length === 0) {
    throw new InputError(
      `No symbol with ${warmUpBars} bars trades from ${market.dates[first]} to ${market.dates[last]}.`,
    );
  }
  return {
    dates,
    forecasts: tallies[0].count,
    models: rankModels(tallies),
    seed,
    simulated: market.simulated,
  };
}

/** The last tally is that of no change. */
function rankModels(tallies: readonly ForecastTally[]): RankedModel[] {
  const all = tallies.map((tally) => tally.errors());
  return all.map((errors, place) => {
    const test = dieboldMariano(tallies[place].losses, tallies[tallies.length - 1].losses);
    const isClear = (test.pValue ?? 1) < SIGNIFICANCE / (tallies.length - 1);
    const verdict = !isClear ? "unclear" : Number(test.statistic) < 0 ? "better" : "worse";
    const rank = 1 + all.filter(({ returnRmse }) => returnRmse < errors.returnRmse).length;
    return { ...errors, rank, ...test, verdict };
  });
}

/** The calendar indices of the first and last day to forecast, neither being before `ready`. */
function testDays(
  { market, from, to }: ForecastErrorOptions,
  ready: number,
  warmUpBars: number,
): [number, number] {
  const { days, dates } = market;
  const range = `The data runs from ${dates[0]} to ${dates.at(-1)}.`;
  const need = `The models need ${warmUpBars} bars before the first test day`;
  if (ready >= days.length) throw new InputError(`${need}, which no symbol has. ${range}`);
  const last = indexUpTo(days, to === undefined ? Infinity : parseDay(to, "The last date"));
  const first =
    from === undefined
      ? Math.max(ready, last + 1 - DEFAULT_TEST_DAYS)
      : indexFrom(days, parseDay(from, "The first date"));
  if (Math.min(first, last) < ready)
    throw new InputError(`${need}. The first date that works is ${dates[ready]}.`);
  if (first > last)
    throw new InputError(`There is no trading day from ${from} to ${to ?? "the end"}. ${range}`);
  return [first, last];
}
