import * as z from "zod";
import { callable, count, fraction } from "../../core/options.js";
import type { Forecaster } from "../../learn/forecaster.js";
import { scheduleSchema } from "../../market/schedule.js";
import type { AlphaOptions } from "../alpha-options.js";
import { type OwnFactor, ownFactorSchema } from "../custom-factor.js";
import { type Refit, refitSchema } from "../refit-clock.js";

/** When a forecaster is fitted, and on what. */
export interface TrainingOptions {
  /** Each fit learns from at most this many of a symbol's latest bars. Default 1,260; `Infinity` takes all. */
  readonly windowBars?: number;
  /** When to fit again. Default 252 bars. */
  readonly refit?: Refit;
  /** Factors of your own, beside the standard fourteen. */
  readonly extraFactors?: readonly OwnFactor[];
  /** Whether fits are kept on disk and reused. Default true. */
  readonly cache?: boolean;
}

/** The default `name` is the forecaster's, then `-forecast` or `-hybrid`. */
export interface ForecastAlphaOptions extends AlphaOptions, TrainingOptions {
  readonly forecaster: Forecaster;
  /** The holding period, which the views are for. Default 21, to suit a monthly rebalance. */
  readonly horizonBars?: number;
  /** Reports the share of the current fit that is done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

const NAME = z.string().min(1);
const barsOrAll = z.union(
  [count(), z.literal(Infinity)],
  "must be a whole number of at least 1, or Infinity",
);

const forecasterMembers = z.object({
  name: NAME,
  inputRows: count(),
  settingsKey: z.string().optional(),
  fit: callable(),
  predict: callable(),
});

/** It passes a forecaster on as it is, where `z.object` would give a copy without its class. */
export const forecasterSchema: z.ZodType<Forecaster> = z.custom<Forecaster>(
  (value) => forecasterMembers.safeParse(value).success,
  "must be a forecaster such as new ArimaForecaster(), with a name, inputRows, fit and predict",
);

export const trainingShape = {
  windowBars: barsOrAll.default(1260),
  refit: refitSchema.default(252),
  extraFactors: z.array(ownFactorSchema).default([]),
  cache: z.boolean().default(true),
};

export const forecastShape = {
  forecaster: forecasterSchema,
  horizonBars: count().default(21),
  name: NAME.optional(),
  schedule: scheduleSchema.optional(),
  trust: fraction.optional(),
  ...trainingShape,
  onProgress: callable<(share: number) => void>().optional(),
};
