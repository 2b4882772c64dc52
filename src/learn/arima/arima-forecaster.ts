import * as z from "zod";
import { count, parseOptions } from "../../core/options.js";
import { type Matrix, zeros } from "../../math/linalg/matrix.js";
import { newVector } from "../../math/linalg/vector.js";
import { withKernels } from "../../math/wasm.js";
import type { Forecaster, ForecastProblem, ForecastTraining, Origin } from "../forecaster.js";
import { type ArimaModel, type ArimaOrder, fitArima } from "./arima.js";
import { fitAutoArima } from "./auto-order.js";
import { linearRule } from "./linear-rule.js";
import type { ArimaKernels } from "./packed-series.js";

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
    for (const { first, length } of findRuns(train)) {
      const origin = train[first];
      const { start, end } = spans.get(origin.series) ?? { start: Infinity, end: 0 };
      spans.set(origin.series, {
        start: Math.min(start, origin.row + 1 - this.inputRows),
        end: Math.max(end, origin.row + length + horizon),
      });
    }
    // Each series gives up all its columns while it is in the processor's cache.
    const copies = Array.from(spans, ([index, { start, end }]) =>
      targets.map(({ column }) => copyColumn(series[index], column, start, end, newVector(end - start))),
    );
    return targets.map((_, done) => {
      const values = copies.map((columns) => columns[done]);
      const order = this.#order;
      const model = order === "auto" ? fitAutoArima(values, HIGHEST_AUTO_ORDER) : fitArima(values, order);
      onProgress?.((done + 1) / targets.length);
      return model;
    });
  }

  predict(models: ArimaModel[], problem: ForecastProblem, origins: readonly Origin[]): Matrix {
    const { series, targets, horizon } = problem;
    const forecasts = zeros(origins.length, targets.length);
    const { inputRows } = this;
    const rules = targets.map(({ kind }, target) => linearRule(models[target], inputRows, horizon, kind));
    const runs = findRuns(origins);
    const room = inputRows + runs.reduce((most, { length }) => Math.max(most, length), 0) + 8;
    withKernels("arima", (kernels: ArimaKernels) => {
      const weights = rules.map((rule) => kernels.copyIn(rule.weights));
      const [from, to] = [kernels.allocate(8 * room), kernels.allocate(8 * room)];
      const [values, out] = [kernels.f64(from, room), kernels.f64(to, room)];
      for (const { first, length } of runs) {
        const { series: index, row } = origins[first];
        for (let target = 0; target < targets.length; target++) {
          copyColumn(series[index], targets[target].column, row + 1 - inputRows, row + length, values);
          kernels.run.slideWeights(from, weights[target], inputRows, rules[target].constant, to, length);
          for (let i = 0; i < length; i++) forecasts.data[(first + i) * targets.length + target] = out[i];
        }
      }
    });
    return forecasts;
  }
}

/** The stretches of the list in which each origin is the row after the one before, so that their windows overlap. */
function findRuns(origins: readonly Origin[]): { first: number; length: number }[] {
  const runs: { first: number; length: number }[] = [];
  origins.forEach(({ series, row }, index) => {
    const follows = index > 0 && origins[index - 1].series === series && origins[index - 1].row === row - 1;
    if (follows) runs[runs.length - 1].length++;
    else runs.push({ first: index, length: 1 });
  });
  return runs;
}

function copyColumn(
  { columns, data }: Matrix,
  column: number,
  start: number,
  end: number,
  into: Float64Array,
): Float64Array {
  for (let row = start; row < end; row++) into[row - start] = data[row * columns + column];
  return into;
}
