import { type AttentionLayout, attention } from "./attention.js";
import type { Graph, Tensor } from "./graph.js";
import { layerNorm, linear } from "./operations.js";

/** Anything with tensors to learn. */
export interface Layer {
  readonly parameters: readonly Tensor[];
}

export function collectParameters(...layers: readonly Layer[]): Tensor[] {
  return layers.flatMap((layer) => layer.parameters);
}

/** A tensor drawn uniformly from ±1 ÷ √columns. */
function randomWeight(graph: Graph, rows: number, columns: number): Tensor {
  const weight = graph.tensor(rows, columns);
  const { values } = weight;
  const bound = 1 / Math.sqrt(columns);
  for (let i = 0; i < values.length; i++) values[i] = bound * (2 * graph.random.uniform() - 1);
  return weight;
}

export class Linear implements Layer {
  /** outputs × inputs */
  readonly weight: Tensor;
  readonly bias: Tensor;
  readonly parameters: readonly Tensor[];

  constructor(graph: Graph, inputs: number, outputs: number) {
    this.weight = randomWeight(graph, outputs, inputs);
    this.bias = graph.tensor(1, outputs);
    this.parameters = [this.weight, this.bias];
  }

  forward(x: Tensor): Tensor {
    return linear(x, this.weight, this.bias);
  }
}

export class LayerNorm implements Layer {
  readonly weight: Tensor;
  readonly bias: Tensor;
  readonly parameters: readonly Tensor[];

  constructor(
    graph: Graph,
    width: number,
    readonly epsilon = 1e-5,
  ) {
    this.weight = graph.tensor(1, width, new Float32Array(width).fill(1));
    this.bias = graph.tensor(1, width);
    this.parameters = [this.weight, this.bias];
  }

  forward(x: Tensor): Tensor {
    return layerNorm(x, this.weight, this.bias, this.epsilon);
  }
}

export class MultiHeadAttention implements Layer {
  readonly query: Linear;
  readonly key: Linear;
  readonly value: Linear;
  readonly output: Linear;
  readonly parameters: readonly Tensor[];

  constructor(
    graph: Graph,
    width: number,
    readonly heads: number,
  ) {
    this.query = new Linear(graph, width, width);
    this.key = new Linear(graph, width, width);
    this.value = new Linear(graph, width, width);
    this.output = new Linear(graph, width, width);
    this.parameters = collectParameters(this.query, this.key, this.value, this.output);
  }

  /** The rows of `x` attend to those of `memory`, which is `x` itself for self-attention. */
  forward(x: Tensor, memory: Tensor, layout: AttentionLayout): Tensor {
    const { query, key, value, heads } = this;
    return this.output.forward(
      attention(query.forward(x), key.forward(memory), value.forward(memory), heads, layout),
    );
  }
}
