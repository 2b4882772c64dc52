import * as z from "zod";
import { type Matrix, zeros } from "../../math/matrix.js";
import { count, parseOptions } from "../../math/options.js";
import { mean } from "../../math/statistics.js";
import type { Forecaster, ForecastProblem, ForecastTraining, Origin } from "../forecaster.js";
import { type ArimaModel, type ArimaOrder, arimaPredictor, fitArima } from "./arima.js";
import { fitAutoArima } from "./auto-order.js";

export interface ArimaOptions {
  /** Default `{ p: 2, d: 0, q: 1 }`. `"auto"` chooses each of the three from 0 to 2, for each column. */
  readonly order?: ArimaOrder | "auto";
  /** How many rows are filtered for a forecast. Default 64. */
  readonly inputRows?: number;
}

const HIGHEST_AUTO_ORDER = { p: 2, d: 2, q: 2 };
const orderSchema = z.union(
  [z.literal("auto"), z.strictObject({ p: count(0).max(12), d: count(0).max(2), q: count(0).max(12) })],
  'must be "auto" or { p, d, q }, whole numbers with p and q up to 12 and d up to 2',
);

/** An ARIMA model for each target's column, which reads no other column. All series share its coefficients. */
export class ArimaForecaster implements Forecaster<ArimaModel[]> {
  readonly name = "arima";
  readonly inputRows: number;
  readonly settingsKey: string;
  readonly #order: ArimaOrder | "auto";

  constructor(options?: ArimaOptions) {
    const shape = { order: orderSchema.default({ p: 2, d: 0, q: 1 }), inputRows: count(16).default(64) };
    const settings = parseOptions("ArimaForecaster", shape, options);
    this.#order = settings.order;
    this.inputRows = settings.inputRows;
    this.settingsKey = JSON.stringify(settings);
  }

  /** Fits on each series from the first input row to the last target row of its training origins. */
  fit({ series, targets, horizon, train, onProgress }: ForecastTraining<ArimaModel[]>): ArimaModel[] {
    const spans = new Map<number, { start: number; end: number }>();
    for (const origin of train) {
      const { start, end } = spans.get(origin.series) ?? { start: Infinity, end: 0 };
      spans.set(origin.series, {
        start: Math.min(start, origin.row + 1 - this.inputRows),
        end: Math.max(end, origin.row + 1 + horizon),
      });
    }
    return targets.map(({ column }, done) => {
      const values = Array.from(spans, ([index, { start, end }]) =>
        copyColumn(series[index], column, start, new Float64Array(end - start)),
      );
      const order = this.#order;
      const model = order === "auto" ? fitAutoArima(values, HIGHEST_AUTO_ORDER) : fitArima(values, order);
      onProgress?.((done + 1) / targets.length);
      return model;
    });
  }

  predict(models: ArimaModel[], problem: ForecastProblem, origins: readonly Origin[]): Matrix {
    const { series, targets, horizon } = problem;
    const forecasts = zeros(origins.length, targets.length);
    const window = new Float64Array(this.inputRows);
    targets.forEach(({ column, kind }, target) => {
      const predict = arimaPredictor(models[target], window.length);
      origins.forEach((origin, index) => {
        copyColumn(series[origin.series], column, origin.row + 1 - window.length, window);
        const path = predict(window, horizon);
        forecasts.data[index * targets.length + target] = kind === "mean" ? mean(path) : path[horizon - 1];
      });
    });
    return forecasts;
  }
}

function copyColumn(
  { columns, data }: Matrix,
  column: number,
  start: number,
  to: Float64Array,
): Float64Array {
  for (let i = 0; i < to.length; i++) to[i] = data[(start + i) * columns + column];
  return to;
}
