import { requireShape, Tensor } from "./graph.js";

/** A loss of x, where `evaluate` returns its value and fills in its slope for each value of x. */
function loss(x: Tensor, evaluate: (values: Float32Array, slopes: Float32Array) => number): Tensor {
  const { graph } = x;
  const slopes = new Tensor(graph, x.rows, x.columns);
  const out = graph.tensor(1, 1, [evaluate(x.values, slopes.values)]);
  return graph.record(out, [x], () => {
    const [scale] = graph.kernels.f32(out.gradient, 1);
    graph.run.addInto(x.size, scale, slopes.address, x.gradient);
  });
}

/** The mean of weight × (x − target)² over all values, with a weight for each column or else 1. */
export function meanSquaredError(x: Tensor, targets: ArrayLike<number>, weights?: ArrayLike<number>): Tensor {
  requireShape(targets.length === x.size, `${targets.length} targets for ${x.size} values`);
  return loss(x, (values, slopes) => {
    let total = 0;
    for (let i = 0; i < values.length; i++) {
      const error = values[i] - targets[i];
      const weight = weights ? weights[i % x.columns] : 1;
      total += weight * error * error;
      slopes[i] = (2 * weight * error) / values.length;
    }
    return total / values.length;
  });
}

/** The mean over rows of −log softmax(row)[label], where each label is a column. */
export function crossEntropy(logits: Tensor, labels: ArrayLike<number>): Tensor {
  const { rows, columns } = logits;
  requireShape(labels.length === rows, `${labels.length} labels for ${rows} rows`);
  return loss(logits, (values, slopes) => {
    let total = 0;
    for (let row = 0; row < rows; row++) {
      const label = labels[row];
      requireShape(label >= 0 && label < columns, "a label out of range");
      const scores = values.subarray(row * columns, (row + 1) * columns);
      const largest = scores.reduce((a, b) => Math.max(a, b));
      const logSum = largest + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - largest), 0));
      total += logSum - scores[label];
      for (let column = 0; column < columns; column++) {
        slopes[row * columns + column] =
          (Math.exp(scores[column] - logSum) - Number(column === label)) / rows;
      }
    }
    return total / rows;
  });
}
