import * as z from "zod";
import { type CompareOptions, compareShape } from "../compare.js";
import { type ScaleOptions, scaleShape } from "../jobs/dispatcher.js";
import { METRIC_NAMES } from "./ranking.js";
import type { MetricName } from "./results.js";

/** What `rolling`, `sweep` and `walkForward` all take. Only a walk-forward's test spans reach `onLog`. */
export interface SearchOptions extends CompareOptions, ScaleOptions {
  /** What decides wins, ranks or choices. Default `"sharpe"`. */
  readonly metric?: MetricName;
}

export const searchShape = {
  ...compareShape,
  ...scaleShape,
  metric: z.enum(METRIC_NAMES, `must be one of ${METRIC_NAMES.join(", ")}`).default("sharpe"),
};

export type CheckedSearchOptions = z.output<z.ZodObject<typeof searchShape>>;
