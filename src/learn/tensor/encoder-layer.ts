import type { AttentionLayout } from "./attention.js";
import type { Graph, Tensor } from "./graph.js";
import { collectParameters, type Layer, LayerNorm, Linear, MultiHeadAttention } from "./layers.js";
import { add, dropout, gelu } from "./operations.js";

export interface EncoderShape {
  /** A multiple of 4 and of `heads`. */
  readonly width: number;
  readonly heads: number;
  readonly feedForwardWidth: number;
  /** The share of each branch's output that training drops. Default 0. */
  readonly dropout?: number;
  /** Of the layer norms. Default 1e-5; BERT's is 1e-12. */
  readonly epsilon?: number;
}

/**
 * The post-norm transformer layer of Vaswani et al. (2017), with GELU as in BERT:
 *
 *     y = attentionNorm(x + attention(x))      out = outputNorm(y + contract(gelu(expand(y))))
 *
 * `parameters` has the order and shapes of a BERT layer's state in PyTorch.
 */
export class EncoderLayer implements Layer {
  readonly attention: MultiHeadAttention;
  readonly attentionNorm: LayerNorm;
  readonly expand: Linear;
  readonly contract: Linear;
  readonly outputNorm: LayerNorm;
  readonly parameters: readonly Tensor[];
  readonly #dropout: number;

  constructor(graph: Graph, { width, heads, feedForwardWidth, dropout = 0, epsilon }: EncoderShape) {
    this.attention = new MultiHeadAttention(graph, width, heads);
    this.attentionNorm = new LayerNorm(graph, width, epsilon);
    this.expand = new Linear(graph, width, feedForwardWidth);
    this.contract = new Linear(graph, feedForwardWidth, width);
    this.outputNorm = new LayerNorm(graph, width, epsilon);
    this.parameters = collectParameters(
      this.attention,
      this.attentionNorm,
      this.expand,
      this.contract,
      this.outputNorm,
    );
    this.#dropout = dropout;
  }

  /**
   * x holds one token a row, in sequences of `layout.lengths`. They attend to `memory`, in sequences of
   * `layout.keyLengths`. Where only some tokens' results are wanted, pass those as x and all as `memory`.
   */
  forward(x: Tensor, layout: AttentionLayout, memory: Tensor = x): Tensor {
    return x.graph.compact(() => {
      const attended = this.attention.forward(x, memory, layout);
      const mixed = this.attentionNorm.forward(add(x, dropout(attended, this.#dropout)));
      const transformed = this.contract.forward(gelu(this.expand.forward(mixed)));
      return this.outputNorm.forward(add(mixed, dropout(transformed, this.#dropout)));
    });
  }
}
