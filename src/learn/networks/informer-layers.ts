import { Random } from "../../math/random.js";
import type { Sparsity } from "../tensor/attention.js";
import type { Graph, Tensor } from "../tensor/graph.js";
import { collectParameters, type Layer, LayerNorm, Linear } from "../tensor/layers.js";
import { add, elu } from "../tensor/operations.js";
import { maxRows, reshape } from "../tensor/rows.js";
import { range, rowPicker } from "./network.js";

/** A layer over `batch` sequences of one length. */
export interface SequenceLayer extends Layer {
  forward(x: Tensor, batch: number): Tensor;
}

/**
 * u = factor × ⌈ln length⌉ queries attend, chosen by their scores on u sampled keys each. The sample is drawn
 * once and not on each pass, so that a window always gets the same forecast.
 */
export function probSparse(length: number, factor: number): Sparsity {
  const count = Math.max(1, Math.min(length, factor * Math.ceil(Math.log(length))));
  const random = new Random("sampled keys", length);
  const sampledKeys = Int32Array.from({ length: length * count }, () => random.integer(length));
  return { sampledKeys, activeQueries: count };
}

/** A circular convolution of width 3 over the sequence that `rows` picks from each of `length` rows. */
function convolution(
  graph: Graph,
  inputs: number,
  outputs: number,
  length: number,
  rows: number[],
): SequenceLayer {
  const taps = new Linear(graph, 3 * inputs, outputs);
  const neighbours = rowPicker(
    length,
    rows.flatMap((row, i) => [rows[(i || rows.length) - 1], row, rows[(i + 1) % rows.length]]),
  );
  return {
    parameters: taps.parameters,
    forward: (x, batch) => taps.forward(reshape(neighbours(x, batch), 3 * inputs)),
  };
}

/** Embeds the given `rows` of each window (−1 for a row of zeros): a convolution, plus sinusoidal positions. */
export function embedding(
  graph: Graph,
  columns: number,
  width: number,
  inputRows: number,
  rows: number[],
): SequenceLayer {
  const values = convolution(graph, columns, width, inputRows, rows);
  const waves = range(rows.length).flatMap((position) =>
    range(width / 2).flatMap((pair) => {
      const angle = position / 10_000 ** ((2 * pair) / width);
      return [Math.sin(angle), Math.cos(angle)];
    }),
  );
  const positions = graph.tensor(rows.length, width, waves);
  const pickPositions = rowPicker(0, range(rows.length));
  return {
    parameters: values.parameters,
    forward: (windows, batch) => add(values.forward(windows, batch), pickPositions(positions, batch)),
  };
}

/**
 * Halves a sequence, rounding up: convolution, norm, ELU, then the largest of three rows at a stride of two.
 * The norm is over each token and not over the batch, so windows never affect each other.
 */
export function distilling(graph: Graph, width: number, length: number): SequenceLayer {
  const mix = convolution(graph, width, width, length, range(length));
  const norm = new LayerNorm(graph, width);
  const centres = range(Math.ceil(length / 2)).map((i) => 2 * i);
  const pools = rowPicker(
    length,
    centres.flatMap((row) => [Math.max(row - 1, 0), row, Math.min(row + 1, length - 1)]),
  );
  return {
    parameters: collectParameters(mix, norm),
    forward: (x, batch) => maxRows(pools(elu(norm.forward(mix.forward(x, batch))), batch), 3),
  };
}
