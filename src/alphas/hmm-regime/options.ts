import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { count, parseOptions } from "../../core/options.js";
import { type AlphaOptions, alphaShape } from "../alpha-options.js";
import { type Refit, refitSchema } from "../refit-clock.js";
import { type SeriesInput, seriesInputSchema } from "../series-input.js";

/** The default `name` is `"hmm"`. */
export interface HmmRegimeOptions extends AlphaOptions {
  /** The number of regimes. Default 4. */
  readonly states?: number;
  /** The prior that regimes last, in windows' worth of days on which a state stays. 0 is none. Default 1. */
  readonly stickiness?: number;
  /** The span of the forecast and the life of an insight. Default 21. */
  readonly horizonBars?: number;
  /** The most daily returns that it fits on. Default 1,260. */
  readonly windowBars?: number;
  /** The returns that a symbol needs before it gets a view. Default 504, or `windowBars` if that is less. */
  readonly minWindowBars?: number;
  /** When to refit, besides whenever the symbols change. Default `"monthly"`. */
  readonly refit?: Refit;
  /** Series that help to tell the regimes apart, such as `"VIX"` or `{ series: "DGS10", changeBars: 21 }`. */
  readonly series?: readonly (string | SeriesInput)[];
  /** The days of evidence that the market-implied return counts for in each state's mean. Default 1,008. */
  readonly meanPriorBars?: number;
  /** δ in that implied return. Default: the portfolio model's. */
  readonly riskAversion?: number;
  /** A view states the exact `"deviation"` (the default), or the confidence 2|P(`"gain"`) − 0.5|. */
  readonly confidence?: "deviation" | "gain";
  /** Adds a view on every pair of symbols, with the deviation of the paths' differences. Default false. */
  readonly pairs?: boolean;
  /** How many paths it simulates for `"gain"`, `pairs` and the report. Default 1,000. */
  readonly paths?: number;
}

export type HmmRegimeSettings = Required<
  Omit<HmmRegimeOptions, "schedule" | "trust" | "series" | "riskAversion">
> &
  Pick<HmmRegimeOptions, "schedule" | "trust" | "riskAversion"> & { readonly series: readonly SeriesInput[] };

const LEAST_WINDOW_BARS = 20;

const OPTIONS = {
  ...alphaShape("hmm"),
  states: count().max(16, "must be at most 16").default(4),
  stickiness: z.number().min(0).default(1),
  horizonBars: count().default(21),
  windowBars: count(LEAST_WINDOW_BARS).default(1260),
  minWindowBars: count(LEAST_WINDOW_BARS).optional(),
  refit: refitSchema.default("monthly"),
  series: z
    .array(z.union([z.string(), seriesInputSchema], "must be a series' name or { series, changeBars }"))
    .default([]),
  meanPriorBars: z.number().min(0).default(1008),
  riskAversion: z.number().min(0).optional(),
  confidence: z.enum(["deviation", "gain"]).default("deviation"),
  pairs: z.boolean().default(false),
  paths: count(2).default(1000),
};

export function readOptions(given?: HmmRegimeOptions): HmmRegimeSettings {
  const options = parseOptions("HmmRegimeAlpha", OPTIONS, given);
  const { windowBars, minWindowBars = Math.min(504, windowBars) } = options;
  if (minWindowBars > windowBars) {
    throw new InputError(
      `HmmRegimeAlpha: minWindowBars is ${minWindowBars}: must be at most windowBars, which is ${windowBars}.`,
    );
  }
  const series = options.series.map((input) => (typeof input === "string" ? { series: input } : input));
  return { ...options, minWindowBars, series };
}
