import type { Random } from "../../math/random.js";
import { sum } from "../../math/statistics.js";
import { Adam } from "../tensor/adam.js";
import { EncoderLayer, type EncoderShape } from "../tensor/encoder-layer.js";
import { Graph, Tensor } from "../tensor/graph.js";
import { collectParameters, Linear } from "../tensor/layers.js";
import { crossEntropy } from "../tensor/losses.js";
import { meanRows } from "../tensor/rows.js";
import { transposeEach } from "../tensor/transpose.js";
import { readWeights } from "../tensor/weights.js";
import { SENTIMENTS } from "./labels.js";
import type { StoredLayer } from "./onnx/encoder-layers.js";
import type { Network } from "./onnx/network.js";

/** The head starts from nothing, and so learns faster than the layers under it. */
const HEAD_RATE = 10;
const MAX_GRADIENT_NORM = 1;

/** A text as the frozen layers leave it: a row for each token. */
export type HiddenStates = Float32Array;

/** The top layers of an encoder, in a form that can learn, under a linear head on their mean token. */
export class TopLayers {
  readonly #graph: Graph;
  readonly #width: number;
  readonly #layers: readonly EncoderLayer[];
  readonly #head: Linear;
  readonly #stored: readonly { name: string; tensor: Tensor }[];
  readonly #optimisers: readonly [Adam, Adam];

  constructor(network: Network, layers: readonly StoredLayer[], shape: EncoderShape, random: Random) {
    this.#graph = new Graph(random);
    this.#width = shape.width;
    this.#layers = layers.map(() => new EncoderLayer(this.#graph, shape));
    this.#head = new Linear(this.#graph, shape.width, SENTIMENTS.length);
    this.#head.weight.values.fill(0);
    const parameters = collectParameters(...this.#layers);
    const names = layers.flatMap(({ weights }) => weights);
    this.#stored = parameters.map((tensor, place) => ({ name: names[place], tensor }));
    for (const { name, tensor } of this.#stored) {
      const stored = network.weight(name);
      if (stored) transposeEach(stored.values, tensor.columns, tensor.rows, tensor.values);
    }
    const options = { maxGradientNorm: MAX_GRADIENT_NORM };
    this.#optimisers = [new Adam(parameters, options), new Adam(this.#head.parameters, options)];
  }

  /** For each class a weight for each column, and then each class's intercept. See `headLogits`. */
  get head(): Float32Array {
    return readWeights(this.#head);
  }

  /** The text as the top layer leaves it. */
  encode(text: HiddenStates): HiddenStates {
    return this.#graph.infer(() => this.#forward([text]).tokens);
  }

  /** One step of Adam on the cross-entropy of a batch. */
  learn(texts: readonly HiddenStates[], labels: readonly number[], learningRate: number): void {
    this.#graph.differentiate(() => {
      const { tokens, lengths } = this.#forward(texts);
      return crossEntropy(this.#head.forward(meanRows(tokens, lengths)), labels);
    });
    this.#optimisers[0].step(learningRate);
    this.#optimisers[1].step(learningRate * HEAD_RATE);
  }

  /** Puts the layers' weights back in the network that they came from. */
  storeIn(network: Network): void {
    for (const { name, tensor } of this.#stored) {
      const { rows, columns, values } = tensor;
      network.setWeight(name, rows > 1 ? [columns, rows] : [columns], transposeEach(values, rows, columns));
    }
  }

  #forward(texts: readonly HiddenStates[]): { tokens: Tensor; lengths: number[] } {
    const lengths = texts.map(({ length }) => length / this.#width);
    const input = new Tensor(this.#graph, sum(lengths), this.#width);
    let next = 0;
    for (const text of texts) {
      input.values.set(text, next);
      next += text.length;
    }
    return { tokens: this.#layers.reduce((x, layer) => layer.forward(x, { lengths }), input), lengths };
  }
}
