import { count, parseOptions } from "../../core/options.js";
import { EncoderLayer, type EncoderShape } from "../tensor/encoder-layer.js";
import type { Graph, Tensor } from "../tensor/graph.js";
import { collectParameters, type Layer, LayerNorm, MultiHeadAttention } from "../tensor/layers.js";
import { add, dropout } from "../tensor/operations.js";
import { distilling, embedding, probSparse, type SequenceLayer } from "./informer-layers.js";
import { type Network, type NetworkShape, outputLayer, pathToTargets, range, rowPicker } from "./network.js";
import { NetworkForecaster } from "./network-forecaster.js";
import { completeTransformerSettings, type TransformerOptions, transformerSchema } from "./options.js";

export interface InformerOptions extends TransformerOptions {
  /** Of L queries, this × ⌈ln L⌉ attend. Default 5. */
  readonly samplingFactor?: number;
}

interface Settings extends EncoderShape {
  readonly layers: number;
  readonly dropout: number;
  readonly samplingFactor: number;
}

interface Decoder extends Layer {
  forward(windows: Tensor, memory: Tensor, batch: number): Tensor;
}

const repeat = (length: number, batch: number): number[] => new Array(batch).fill(length);

/** ProbSparse self-attention layers, with the sequence halved between each and the next. */
function encoder(graph: Graph, { inputRows, columns }: NetworkShape, settings: Settings): SequenceLayer {
  const embed = embedding(graph, columns, settings.width, inputRows, range(inputRows));
  const stages = range(settings.layers).flatMap((depth): SequenceLayer[] => {
    const length = Math.ceil(inputRows / 2 ** depth);
    const layer = new EncoderLayer(graph, settings);
    const sparsity = probSparse(length, settings.samplingFactor);
    const attend: SequenceLayer = {
      parameters: layer.parameters,
      forward: (x, batch) => layer.forward(x, { lengths: repeat(length, batch), sparsity }),
    };
    return depth + 1 < settings.layers ? [attend, distilling(graph, settings.width, length)] : [attend];
  });
  return {
    parameters: collectParameters(embed, ...stages),
    forward: (windows, batch) =>
      stages.reduce(
        (x, stage) => stage.forward(x, batch),
        dropout(embed.forward(windows, batch), settings.dropout),
      ),
  };
}

/**
 * Reads the last quarter of the window and then `horizon` rows of zeros, and gives a token for each of those
 * in one pass: masked ProbSparse self-attention, then full attention to the encoder's output.
 */
function decoder(graph: Graph, { inputRows, columns, horizon }: NetworkShape, settings: Settings): Decoder {
  const known = range(inputRows).slice(-Math.ceil(inputRows / 4));
  const length = known.length + horizon;
  const embed = embedding(graph, columns, settings.width, inputRows, [...known, ...repeat(-1, horizon)]);
  const selfAttention = new MultiHeadAttention(graph, settings.width, settings.heads);
  const norm = new LayerNorm(graph, settings.width);
  const cross = new EncoderLayer(graph, settings);
  const sparsity = probSparse(length, settings.samplingFactor);
  const future = rowPicker(length, range(length).slice(known.length));
  return {
    parameters: collectParameters(embed, selfAttention, norm, cross),
    forward(windows, memory, batch): Tensor {
      const x = dropout(embed.forward(windows, batch), settings.dropout);
      const attended = selfAttention.forward(x, x, {
        lengths: repeat(length, batch),
        causal: true,
        sparsity,
      });
      const queries = norm.forward(future(add(x, dropout(attended, settings.dropout)), batch));
      const layout = { lengths: repeat(horizon, batch), keyLengths: repeat(memory.rows / batch, batch) };
      return cross.forward(queries, layout, memory);
    },
  };
}

export function informerNetwork(graph: Graph, shape: NetworkShape, settings: Settings): Network {
  const encode = encoder(graph, shape, settings);
  const decode = decoder(graph, shape, settings);
  const output = outputLayer(graph, settings.width, shape.columns);
  const toTargets = pathToTargets(graph, shape, (step, column) => step * shape.columns + column);
  return {
    parameters: collectParameters(encode, decode, output),
    forward(windows): Tensor {
      const batch = windows.rows / shape.inputRows;
      return toTargets(output.forward(decode.forward(windows, encode.forward(windows, batch), batch)));
    },
  };
}

/** Informer (Zhou et al., 2021): ProbSparse attention, distilling convolutions and a one-pass decoder. */
export class InformerForecaster extends NetworkForecaster {
  constructor(options?: InformerOptions) {
    const owner = "InformerForecaster";
    const schema = { ...transformerSchema(16), samplingFactor: count().default(5) };
    const settings = completeTransformerSettings(owner, parseOptions(owner, schema, options));
    super("informer", settings, (graph, shape) => informerNetwork(graph, shape, settings));
  }
}
