import { parseOptions } from "../../core/options.js";
import { EncoderLayer, type EncoderShape } from "../tensor/encoder-layer.js";
import { type Graph, Tensor } from "../tensor/graph.js";
import { collectParameters, Linear } from "../tensor/layers.js";
import { add, dropout } from "../tensor/operations.js";
import { transposeEach } from "../tensor/transpose.js";
import { type Network, type NetworkShape, outputLayer, pathToTargets, range, rowPicker } from "./network.js";
import { NetworkForecaster } from "./network-forecaster.js";
import { completeTransformerSettings, type TransformerOptions, transformerSchema } from "./options.js";

/**
 * Each column's whole window is embedded as one token, the tokens attend to each other, and each is projected
 * to that column's next `horizon` values. A learned vector is added to each token, since the columns are
 * different quantities and attention alone cannot tell which is which.
 */
export function iTransformerNetwork(
  graph: Graph,
  shape: NetworkShape,
  settings: EncoderShape & { layers: number; dropout: number },
): Network {
  const { inputRows, columns, horizon } = shape;
  const embedding = new Linear(graph, inputRows, settings.width);
  const identities = graph.tensor(
    columns,
    settings.width,
    range(columns * settings.width).map(() => graph.random.normal()),
  );
  const layers = range(settings.layers).map(() => new EncoderLayer(graph, settings));
  const output = outputLayer(graph, settings.width, horizon);
  const pickIdentities = rowPicker(0, range(columns));
  const toTargets = pathToTargets(graph, shape, (step, column) => column * horizon + step);
  return {
    parameters: [identities, ...collectParameters(embedding, ...layers, output)],
    forward(windows): Tensor {
      const batch = windows.rows / inputRows;
      const lengths = new Array(batch).fill(columns);
      // Windows are data, so no gradient flows through their transposes.
      const byColumn = new Tensor(graph, batch * columns, inputRows);
      transposeEach(windows.values, inputRows, columns, byColumn.values);
      const embedded = embedding.forward(byColumn);
      let tokens = dropout(add(embedded, pickIdentities(identities, batch)), settings.dropout);
      for (const layer of layers) tokens = layer.forward(tokens, { lengths });
      return toTargets(output.forward(tokens));
    },
  };
}

/** The inverted transformer of Liu et al. (2024): attention runs across the variates, not across time. */
export class ITransformerForecaster extends NetworkForecaster {
  constructor(options?: TransformerOptions) {
    const owner = "ITransformerForecaster";
    const settings = completeTransformerSettings(owner, parseOptions(owner, transformerSchema(32), options));
    super("itransformer", settings, (graph, shape) => iTransformerNetwork(graph, shape, settings));
  }
}
