import * as z from "zod";
import { count, parseOptions } from "../../core/options.js";
import { type Matrix, zeros } from "../../math/linalg/matrix.js";
import { mean } from "../../math/statistics.js";
import type { Forecaster, ForecastProblem, ForecastTarget, ForecastTraining, Origin } from "../forecaster.js";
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
        copyColumn(series[index], column, start, end),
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
    targets.forEach(({ column, kind }, target) => {
      const { constant, weights } = linearRule(models[target], this.inputRows, horizon, kind);
      for (let index = 0; index < origins.length; index++) {
        const { columns, data } = series[origins[index].series];
        let total = constant;
        let at = (origins[index].row + 1 - weights.length) * columns + column;
        for (let i = 0; i < weights.length; i++, at += columns) total += weights[i] * data[at];
        forecasts.data[index * targets.length + target] = total;
      }
    });
    return forecasts;
  }
}

/** A forecast is a constant plus a weighted sum of the window's values. */
interface Rule {
  readonly constant: number;
  readonly weights: Float64Array;
}

const rules = new WeakMap<ArimaModel, Map<string, Rule>>();

/** Each weight is the forecast from a window with a single 1, so the filter runs once a model, not once a forecast. */
function linearRule(model: ArimaModel, rows: number, horizon: number, kind: ForecastTarget["kind"]): Rule {
  const known = rules.get(model) ?? new Map<string, Rule>();
  rules.set(model, known);
  const key = `${rows} ${horizon} ${kind}`;
  let rule = known.get(key);
  if (rule) return rule;
  const zero = new Float64Array(rows);
  const summary = (path: Float64Array): number => (kind === "mean" ? mean(path) : path[horizon - 1]);
  const centred = arimaPredictor({ ...model, mean: 0 }, rows);
  rule = {
    constant: summary(arimaPredictor(model, rows)(zero, horizon)),
    weights: zero.map((_, i) => summary(centred(zero.with(i, 1), horizon))),
  };
  known.set(key, rule);
  return rule;
}

function copyColumn({ columns, data }: Matrix, column: number, start: number, end: number): Float64Array {
  const values = new Float64Array(end - start);
  for (let i = 0; i < values.length; i++) values[i] = data[(start + i) * columns + column];
  return values;
}
