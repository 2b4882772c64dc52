import type { Network } from "./network.js";

/** The parts of a layer in BERT and its kin, and in DistilBERT, in the order of `EncoderLayer.parameters`. */
const LAYOUTS = [
  [
    ...["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"],
    ...["attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm"],
  ],
  [
    ...["attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin"],
    ...["sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm"],
  ],
];

/** Where one transformer layer lies in a network. */
export interface StoredLayer {
  /** The names of the values that enter and leave it. */
  readonly input: string;
  readonly output: string;
  /** The names of its weights, in the order of `EncoderLayer.parameters`. Matrices are inputs × outputs. */
  readonly weights: readonly string[];
}

/**
 * The network's transformer layers, lowest first; none if it is of another kind. PyTorch's exporter keeps the
 * names of biases and renames matrices, so each matrix is found as the one whose product meets its bias.
 */
export function findLayers(network: Network): StoredLayer[] {
  const { nodes } = network;
  const names = new Set(network.weightNames);
  const findConsumer = (value: string): Network["nodes"][number] | undefined =>
    nodes.find(({ inputs }) => inputs.includes(value));
  const findProduct = (part: string): readonly string[] | undefined => {
    const terms = findConsumer(`${part}.bias`)?.inputs ?? [];
    return nodes.find(({ operator, outputs }) => operator === "MatMul" && terms.includes(outputs[0]))?.inputs;
  };
  const layers = LAYOUTS.flatMap((layout) => {
    const first = `${layout[0]}.bias`;
    const starts = nodes.flatMap(({ inputs }) =>
      inputs.filter((name) => names.has(name) && name.endsWith(first)),
    );
    return starts.map((start) => {
      const parts = layout.map((part) => start.slice(0, -first.length) + part);
      return {
        input: findProduct(parts[0])?.[0] ?? "",
        output: findConsumer(`${parts.at(-1)}.bias`)?.outputs[0] ?? "",
        weights: parts.flatMap((part) => [findProduct(part)?.[1] ?? `${part}.weight`, `${part}.bias`]),
      };
    });
  });
  return layers.every(({ weights }) => weights.every((name) => names.has(name))) ? layers : [];
}
