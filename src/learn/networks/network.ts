import type { ForecastTarget } from "../forecaster.js";
import type { Graph, Tensor } from "../tensor/graph.js";
import { type Layer, Linear } from "../tensor/layers.js";
import { linear } from "../tensor/operations.js";
import { reshape, selectRows } from "../tensor/rows.js";

/** What a network reads and what it forecasts. */
export interface NetworkShape {
  readonly inputRows: number;
  readonly columns: number;
  readonly horizon: number;
  readonly targets: readonly ForecastTarget[];
}

export interface Network extends Layer {
  /** From windows of inputRows × columns, end to end, to a row of targets for each window. */
  forward(windows: Tensor): Tensor;
}

/** A last layer that starts at zero, so that training starts from the mean and not from noise. */
export function outputLayer(graph: Graph, inputs: number, outputs: number): Linear {
  const layer = new Linear(graph, inputs, outputs);
  layer.weight.values.fill(0);
  return layer;
}

/**
 * The fixed linear map from a forecast path, of every column at every step, to the targets. `place` says
 * where a step (from 0) and column lie in one window's path.
 */
export function pathToTargets(
  graph: Graph,
  { columns, horizon, targets }: NetworkShape,
  place: (step: number, column: number) => number,
): (path: Tensor) => Tensor {
  const size = horizon * columns;
  const weight = graph.tensor(targets.length, size);
  const bias = graph.tensor(1, targets.length);
  for (const [target, { column, kind }] of targets.entries()) {
    const first = kind === "mean" ? 0 : horizon - 1;
    for (let step = first; step < horizon; step++) {
      weight.values[target * size + place(step, column)] = 1 / (horizon - first);
    }
  }
  return (path) => linear(reshape(path, size), weight, bias);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/**
 * Picks the same `rows` from each of `batch` sequences, where −1 picks zeros. A `length` of 0 picks from one
 * table that all share.
 */
export function rowPicker(length: number, rows: readonly number[]): (x: Tensor, batch: number) => Tensor {
  let indices = new Int32Array(0);
  return (x, batch) => {
    const count = batch * rows.length;
    if (indices.length < count) {
      indices = new Int32Array(count).map((_, i) => {
        const row = rows[i % rows.length];
        return row < 0 ? row : row + length * Math.floor(i / rows.length);
      });
    }
    return selectRows(x, indices.subarray(0, count));
  };
}
