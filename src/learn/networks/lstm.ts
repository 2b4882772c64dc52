import { parseOptions } from "../../core/options.js";
import type { Graph } from "../tensor/graph.js";
import { collectParameters, Linear } from "../tensor/layers.js";
import { lstm } from "../tensor/lstm.js";
import { type Network, type NetworkShape, outputLayer } from "./network.js";
import { NetworkForecaster } from "./network-forecaster.js";
import { type NetworkOptions, networkSchema, vectorWidth } from "./options.js";

export interface LstmOptions extends NetworkOptions {
  /** The size of the hidden state: a multiple of 4. Default 32. */
  readonly width?: number;
}

/** One LSTM layer, and a linear map from its last state to the targets. */
export function lstmNetwork(graph: Graph, shape: NetworkShape, { width }: { width: number }): Network {
  const gates = new Linear(graph, shape.columns + width, 4 * width);
  const forgetBias = gates.bias.values.subarray(width, 2 * width);
  forgetBias.fill(1);
  const output = outputLayer(graph, width, shape.targets.length);
  return {
    parameters: collectParameters(gates, output),
    forward: (windows) => output.forward(lstm(windows, shape.inputRows, gates.weight, gates.bias)),
  };
}

/** A long short-term memory network (Hochreiter and Schmidhuber, 1997). */
export class LstmForecaster extends NetworkForecaster {
  constructor(options?: LstmOptions) {
    const schema = { ...networkSchema(12, 120_000), width: vectorWidth.default(32) };
    const settings = parseOptions("LstmForecaster", schema, options);
    super("lstm", settings, (graph, shape) => lstmNetwork(graph, shape, settings));
  }
}
