import { requireShape, Tensor } from "./graph.js";

/** x Wᵀ + b, for x of rows × inputs, W of outputs × inputs (as PyTorch stores it) and b of 1 × outputs. */
export function linear(x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  const { graph, rows, columns: inputs } = x;
  const { run } = graph;
  const outputs = weight.rows;
  requireShape(weight.columns === inputs && bias.size === outputs, "linear's input, weight and bias");
  const out = new Tensor(graph, rows, outputs);
  run.gemm(
    rows,
    outputs,
    inputs,
    x.address,
    inputs,
    1,
    weight.address,
    1,
    inputs,
    out.address,
    outputs,
    bias.address,
  );
  return graph.record(out, [x, weight, bias], () => {
    const dOut = out.gradient;
    if (bias.tracked) run.addRowsInto(rows, outputs, 1, dOut, bias.gradient);
    if (weight.tracked) {
      const dWeight = weight.gradient;
      run.gemm(outputs, inputs, rows, dOut, 1, outputs, x.address, inputs, 1, dWeight, inputs, dWeight);
    }
    if (x.tracked) {
      const dX = x.gradient;
      run.gemm(rows, inputs, outputs, dOut, outputs, 1, weight.address, inputs, 1, dX, inputs, dX);
    }
  });
}

export function add(a: Tensor, b: Tensor): Tensor {
  const { graph, size } = a;
  requireShape(a.rows === b.rows && a.columns === b.columns, "the terms of a sum");
  const out = new Tensor(graph, a.rows, a.columns);
  graph.run.sum(size, a.address, b.address, out.address);
  return graph.record(out, [a, b], () => {
    if (a.tracked) graph.run.addInto(size, 1, out.gradient, a.gradient);
    if (b.tracked) b.receive(out.gradient);
  });
}

/** An elementwise function, where `apply` writes its values and its slopes to the addresses it is given. */
function elementwise(x: Tensor, apply: (out: number, slope: number) => void): Tensor {
  const { graph, size } = x;
  const out = new Tensor(graph, x.rows, x.columns);
  const slope = graph.reserve(size);
  apply(out.address, slope);
  return graph.record(out, [x], () => {
    graph.run.multiply(size, out.gradient, slope, slope);
    x.receive(slope);
  });
}

/** x Φ(x), in its exact form and not the tanh approximation. */
export function gelu(x: Tensor): Tensor {
  return elementwise(x, (out, slope) => x.graph.run.gelu(x.size, x.address, out, slope));
}

/** x above zero, and eˣ − 1 below. */
export function elu(x: Tensor): Tensor {
  return elementwise(x, (out, slope) => x.graph.run.elu(x.size, x.address, out, slope));
}

/** In training, zeroes each value with probability `rate` and scales the others to keep the mean. */
export function dropout(x: Tensor, rate: number): Tensor {
  const { run, random, training } = x.graph;
  if (!training || rate === 0) return x;
  return elementwise(x, (out, mask) => {
    run.dropoutMask(x.size, rate, random.integer(2 ** 32), mask);
    run.multiply(x.size, x.address, mask, out);
  });
}

/** gain × (x − mean) ÷ √(variance + epsilon) + bias along each row, whose length is a multiple of 4. */
export function layerNorm(x: Tensor, gain: Tensor, bias: Tensor, epsilon: number): Tensor {
  const { graph, rows, columns } = x;
  requireShape(columns % 4 === 0 && gain.size === columns && bias.size === columns, "layer norm's width");
  const out = new Tensor(graph, rows, columns);
  const moments = graph.reserve(2 * rows);
  graph.run.layerNorm(rows, columns, epsilon, x.address, gain.address, bias.address, out.address, moments);
  return graph.record(out, [x, gain, bias], () => {
    const gradients = [x, gain, bias].map((input) => input.gradientOrScratch);
    graph.run.layerNormBackward(rows, columns, x.address, gain.address, moments, out.gradient, ...gradients);
  });
}
