import { InputError } from "../../core/errors.js";
import {
  type BoostedTrees,
  type BoostingOptions,
  fitBoostedTrees,
  type LabelledRows,
  predictBoostedTrees,
} from "../../learn/boosting/boosting.js";
import type { Forecaster, ForecastProblem, Origin } from "../../learn/forecaster.js";
import { dot, type Matrix } from "../../math/linalg/matrix.js";
import { sum } from "../../math/statistics.js";
import { CLOSE_COLUMN, type FactorColumn } from "./factors.js";
import { fitScaler, type Scaler, standardise } from "./scaler.js";
import { splitByDate } from "./splits.js";

/** How returns are forecast: straight from the forecaster or, with `boosting`, by trees on its factor forecasts. */
export interface ForecastMethod {
  readonly forecaster: Forecaster;
  readonly factors: readonly FactorColumn[];
  readonly horizonBars: number;
  readonly boosting?: BoostingOptions;
}

/** One symbol's training window. The factors' rows, the dates and the closes are aligned. */
export interface SymbolWindow {
  readonly symbol: string;
  readonly factors: Matrix;
  readonly dates: readonly string[];
  readonly closes: Float64Array;
}

/** What turns factors into returns. Plain data, like all of a fit. */
interface Predictor {
  readonly scaler: Scaler;
  readonly state: unknown;
  readonly trees?: BoostedTrees;
}

export interface ReturnModel extends Predictor {
  /** The first date of each part of the window after the training part. */
  readonly starts: readonly string[];
  /** The root mean square error of the return on the last part, over all symbols and for each. */
  readonly error: number;
  readonly errors: ReadonlyMap<string, number>;
}

interface FitContext {
  readonly previous?: ReturnModel;
  readonly seed: number;
  readonly onProgress?: (share: number) => void;
}

/** Where the window is cut: the forecaster's training, then its validation. */
const DIRECT_SHARES = [0.8];
/** The same two, then the trees' training, then their validation. */
const HYBRID_SHARES = [0.55, 0.65, 0.9];
/** The pooled error counts as this many non-overlapping forecasts in each symbol's own. */
const POOLED_FORECASTS = 5;

/** The fewest rows of factors for each symbol with which no part of the window is empty once it is purged. */
export function leastRows({ forecaster, horizonBars }: ForecastMethod): number {
  return forecaster.inputRows + 16 * (horizonBars + 1);
}

/** It standardises the windows' factors in place. */
export async function fitReturnModel(
  method: ForecastMethod,
  windows: readonly SymbolWindow[],
  { previous, seed, onProgress }: FitContext,
): Promise<ReturnModel> {
  const { forecaster, horizonBars: horizon, boosting } = method;
  const { parts, starts } = splitByDate(
    windows.map(({ dates }) => dates),
    { inputRows: forecaster.inputRows, horizon },
    boosting ? HYBRID_SHARES : DIRECT_SHARES,
  );
  const tables = windows.map(({ factors }) => factors);
  const scaler = fitScaler(tables, parts[0]);
  const problem = buildProblem(method, tables, scaler);
  // When the symbols change a cut can move back, and the last fit has then seen rows that are now held out.
  const warm = previous?.starts.every((start, part) => start <= starts[part]);
  const state = await forecaster.fit({
    ...problem,
    train: parts[0],
    validation: parts[1],
    previous: warm ? previous?.state : undefined,
    seed,
    onProgress,
  });

  const heldOut = async (origins: readonly Origin[]): Promise<LabelledRows> => ({
    features: await forecast(forecaster, state, problem, origins),
    labels: origins.map(
      ({ series, row }) => windows[series].closes[row + horizon] / windows[series].closes[row] - 1,
    ),
  });
  const last = parts[parts.length - 1];
  const validation = await heldOut(last);
  const trees = boosting && fitBoostedTrees({ train: await heldOut(parts[2]), validation, seed }, boosting);
  const predictor = { scaler, state, trees };
  const residuals = toReturns(predictor, validation.features, horizon).map(
    (value, i) => value - validation.labels[i],
  );
  return { ...predictor, starts, ...estimateErrors(residuals, last, windows, POOLED_FORECASTS * horizon) };
}

/** The simple return over the horizon from the last row of each table of factors, which it standardises in place. */
export async function predictReturns(
  method: ForecastMethod,
  model: ReturnModel,
  tables: readonly Matrix[],
): Promise<Float64Array> {
  const origins = tables.map(({ rows }, series) => ({ series, row: rows - 1 }));
  const problem = buildProblem(method, tables, model.scaler);
  return toReturns(
    model,
    await forecast(method.forecaster, model.state, problem, origins),
    method.horizonBars,
  );
}

function buildProblem(method: ForecastMethod, tables: readonly Matrix[], scaler: Scaler): ForecastProblem {
  const targets = method.factors.map(({ target }, column) => ({ column, kind: target }));
  return {
    series: tables.map((table) => standardise(table, scaler)),
    targets: method.boosting ? targets : [targets[CLOSE_COLUMN]],
    horizon: method.horizonBars,
  };
}

async function forecast(
  forecaster: Forecaster,
  state: unknown,
  problem: ForecastProblem,
  origins: readonly Origin[],
): Promise<Matrix> {
  const forecasts = await forecaster.predict(state, problem, origins);
  const [rows, columns] = [origins.length, problem.targets.length];
  if (
    forecasts?.rows !== rows ||
    forecasts.columns !== columns ||
    forecasts.data?.length !== rows * columns
  ) {
    throw new InputError(
      `The forecaster "${forecaster.name}" must predict { rows: ${rows}, columns: ${columns}, data }: a row for each origin and a column for each target.`,
    );
  }
  if (!Number.isFinite(sum(forecasts.data))) {
    throw new InputError(
      `The forecaster "${forecaster.name}" predicted a value that is not a finite number.`,
    );
  }
  return forecasts;
}

/** Without trees, the forecast is the standardised mean of the daily returns, which is compounded. */
function toReturns({ scaler, trees }: Predictor, forecasts: Matrix, horizon: number): Float64Array {
  if (trees) return predictBoostedTrees(trees, forecasts);
  const [mean, deviation] = [scaler.means[CLOSE_COLUMN], scaler.deviations[CLOSE_COLUMN]];
  return Float64Array.from(forecasts.data, (score) => (1 + mean + deviation * score) ** horizon - 1);
}

/** A symbol has few independent errors, so its mean square is drawn towards the pooled one by `priorCount` rows. */
function estimateErrors(
  residuals: Float64Array,
  origins: readonly Origin[],
  windows: readonly SymbolWindow[],
  priorCount: number,
): Pick<ReturnModel, "error" | "errors"> {
  const pooled = dot(residuals, residuals) / residuals.length;
  const squares = windows.map(() => priorCount * pooled);
  const counts = windows.map(() => priorCount);
  origins.forEach(({ series }, index) => {
    squares[series] += residuals[index] ** 2;
    counts[series]++;
  });
  const errors = new Map(
    windows.map(({ symbol }, series) => [symbol, Math.sqrt(squares[series] / counts[series])]),
  );
  return { error: Math.sqrt(pooled), errors };
}
