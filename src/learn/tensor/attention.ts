import { sum } from "../../math/statistics.js";
import { FLOAT_BYTES, requireShape, Tensor } from "./graph.js";
import { sequenceStarts } from "./rows.js";

/** ProbSparse attention (Zhou et al., 2021) among sequences of one length. */
export interface Sparsity {
  /** For each query in turn, the same number of key positions, on which its sparsity is measured. */
  readonly sampledKeys: Int32Array;
  /** How many queries attend. The others take the mean of the values that they may see. */
  readonly activeQueries: number;
}

export interface AttentionLayout {
  /** The length of each sequence of queries. Sequences lie end to end, with no padding. */
  readonly lengths: readonly number[];
  /** The length of each sequence of keys and values. Default: `lengths`. */
  readonly keyLengths?: readonly number[];
  /** Whether a query sees only the keys up to its own position. Default false. */
  readonly causal?: boolean;
  readonly sparsity?: Sparsity;
}

/**
 * softmax(Q Kᵀ ÷ √d) V within each sequence and head (Vaswani et al., 2017). The heads split the columns
 * into equal runs of d.
 */
export function attention(
  query: Tensor,
  key: Tensor,
  value: Tensor,
  heads: number,
  layout: AttentionLayout,
): Tensor {
  const { graph, columns } = query;
  const { lengths, keyLengths = lengths, causal = false, sparsity } = layout;
  const width = columns / heads;
  requireShape(Number.isInteger(width), `${heads} heads in ${columns} columns`);
  requireShape(
    key.columns === columns && value.columns === columns && key.rows === value.rows,
    "keys and values",
  );
  requireShape(keyLengths.length === lengths.length, "the numbers of query and key sequences");
  requireShape(!causal || lengths.every((length, i) => length === keyLengths[i]), "causal lengths");
  requireShape(
    !sparsity || [...lengths, ...keyLengths].every((length) => length === lengths[0]),
    "sparse lengths",
  );
  const queryStarts = sequenceStarts(query, lengths);
  const keyStarts = sequenceStarts(key, keyLengths);
  const weightSizes = lengths.map((length, i) => length * (4 * Math.ceil(keyLengths[i] / 4) + 1));
  const out = new Tensor(graph, query.rows, columns);
  const allWeights = graph.reserve(heads * sum(weightSizes));
  const spare = graph.reserve(weightSizes.reduce((a, b) => Math.max(a, b), 0) + 4);
  const sample = sparsity ? graph.integers(sparsity.sampledKeys) : 0;
  const sampled = sparsity ? sparsity.sampledKeys.length / lengths[0] : 0;
  const active = sparsity?.activeQueries ?? 0;

  /** Visits each head of each sequence, with its byte offsets among the queries and the keys. */
  const eachHead = (
    visit: (queries: number, keys: number, q: number, k: number, weights: number) => void,
  ): void => {
    let weights = allWeights;
    for (let i = 0; i < lengths.length; i++) {
      for (let column = 0; column < columns; column += width, weights += weightSizes[i] * FLOAT_BYTES) {
        const q = (queryStarts[i] * columns + column) * FLOAT_BYTES;
        visit(lengths[i], keyLengths[i], q, (keyStarts[i] * columns + column) * FLOAT_BYTES, weights);
      }
    }
  };

  const [Q, K, V] = [query.address, key.address, value.address];
  eachHead((queries, keys, q, k, weights) =>
    graph.run.attend(
      queries,
      keys,
      width,
      columns,
      Q + q,
      K + k,
      V + k,
      out.address + q,
      weights,
      Number(causal),
      sample,
      sampled,
      active,
      spare,
    ),
  );
  return graph.record(out, [query, key, value], () => {
    const [dOut, dQ, dK, dV] = [out, query, key, value].map((tensor) => tensor.gradientOrScratch);
    eachHead((queries, keys, q, k, weights) =>
      graph.run.attendBackward(
        queries,
        keys,
        width,
        columns,
        Q + q,
        K + k,
        V + k,
        weights,
        dOut + q,
        dQ + q,
        dK + k,
        dV + k,
        spare,
      ),
    );
  });
}
