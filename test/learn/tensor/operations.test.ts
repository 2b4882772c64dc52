import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { attention } from "../../../src/learn/tensor/attention.js";
import { EncoderLayer } from "../../../src/learn/tensor/encoder-layer.js";
import { Graph, type Tensor } from "../../../src/learn/tensor/graph.js";
import { crossEntropy, meanSquaredError } from "../../../src/learn/tensor/losses.js";
import { lstm } from "../../../src/learn/tensor/lstm.js";
import { add, dropout, elu, gelu, layerNorm, linear } from "../../../src/learn/tensor/operations.js";
import { maxRows, meanRows, reshape, selectRows } from "../../../src/learn/tensor/rows.js";
import { transposeEach } from "../../../src/learn/tensor/transpose.js";
import { normalCdf } from "../../../src/math/normal.js";
import { Random } from "../../../src/math/random.js";

const normals = (random: Random, length: number) => new Float32Array(length).map(() => random.normal());
const noise = (graph: Graph, rows: number, columns: number) =>
  graph.tensor(rows, columns, normals(graph.random, rows * columns));
const largestGap = (a, b) => a.reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);

const sparsity = { sampledKeys: Int32Array.of(0, 2, 1, 4, 3, 0, 2, 4, 1, 3), activeQueries: 2 };
const cases: Record<string, [shapes: string, operation: (...inputs: Tensor[]) => Tensor]> = {
  linear: ["5x7 9x7 1x9", linear],
  add: ["3x5 3x5", add],
  "a tensor used three times": ["3x5", (x) => add(gelu(x), add(x, x))],
  gelu: ["3x7", gelu],
  elu: ["3x7", elu],
  dropout: ["4x7", (x) => dropout(x, 0.3)],
  layerNorm: ["3x8 1x8 1x8", (x, gain, bias) => layerNorm(x, gain, bias, 0.01)],
  reshape: ["4x3", (x) => gelu(reshape(x, 6))],
  selectRows: ["4x5", (x) => selectRows(x, [3, 0, 3, -1, 1, 3])],
  meanRows: ["8x4", (x) => meanRows(x, [1, 5, 2])],
  maxRows: ["4x4", (x) => maxRows(selectRows(x, [0, 0, 1, 1, 2, 3]), 3)],
  crossEntropy: ["4x3", (x) => crossEntropy(x, [2, 0, 1, 2])],
  meanSquaredError: ["2x2", (x) => meanSquaredError(x, [1, 2, -1, 0], [0.5, 3])],
  attention: ["8x6 8x6 8x6", (q, k, v) => attention(q, k, v, 2, { lengths: [5, 1, 2] })],
  "causal attention": ["6x4 6x4 6x4", (q, k, v) => attention(q, k, v, 1, { lengths: [6], causal: true })],
  "cross attention": [
    "3x4 9x4 9x4",
    (q, k, v) => attention(q, k, v, 2, { lengths: [1, 2], keyLengths: [6, 3] }),
  ],
  "sparse attention": ["5x4 5x4 5x4", (q, k, v) => attention(q, k, v, 2, { lengths: [5], sparsity })],
  lstm: ["6x3 16x7 1x16", (x, weight, bias) => lstm(x, 3, weight, bias)],
};

describe("gradients", () => {
  it.each(Object.keys(cases))("of %s agree with central differences", (name) => {
    const [shapes, operation] = cases[name];
    const graph = new Graph(new Random("gradient", name));
    const inputs = shapes.split(" ").map((shape) => noise(graph, ...shape.split("x").map(Number)));
    for (const input of inputs) input.track();
    const loss = () =>
      graph.differentiate(() => {
        graph.random = new Random("the same in every pass");
        const out = operation(...inputs);
        return meanSquaredError(out, normals(graph.random, out.size));
      });
    loss();
    const gradients = inputs.map((input) => graph.kernels.f32(input.gradient, input.size).slice());
    for (const [i, input] of inputs.entries()) {
      const numeric = input.values.slice().map((value, at) => {
        const [up, down] = [0.004, -0.004].map((step) => {
          input.values[at] = value + step;
          return loss();
        });
        input.values[at] = value;
        return (up - down) / 0.008;
      });
      expect(largestGap(gradients[i], numeric)).toBeLessThan(0.005 * Math.max(...numeric.map(Math.abs)));
    }
  });
});

describe("values", () => {
  it("linear agrees with plain loops at any size, across block edges", () => {
    const size = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 250, max: 270 }));
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 40 }), size, size, (rows, inputs, outputs) => {
        const graph = new Graph(new Random(rows, inputs, outputs));
        const tensors = [noise(graph, rows, inputs), noise(graph, outputs, inputs), noise(graph, 1, outputs)];
        const actual = graph.infer(() => linear(...tensors));
        const [x, weight, bias] = tensors.map((tensor) => tensor.values);
        const expected = actual.map((_, at) => {
          const [row, column] = [Math.floor(at / outputs), at % outputs];
          let sum = bias[column];
          for (let k = 0; k < inputs; k++) sum += x[row * inputs + k] * weight[column * inputs + k];
          return sum;
        });
        expect(largestGap(actual, expected)).toBeLessThan(1e-4);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it.each([
    [261, 35, 11],
    [3, 37, 267],
  ])(
    "a transposed operand of %i × %i gives the same bytes as its copy, with %i columns",
    (depth, rows, columns) => {
      const graph = new Graph(new Random(1));
      const [a, b] = [noise(graph, depth, rows), noise(graph, depth, columns)];
      const copy = graph.tensor(rows, depth, transposeEach(a.values, depth, rows));
      const multiply = ({ address }, down, across) => {
        // The spare row shows a write past the result.
        const out = graph.tensor(rows + 1, columns);
        graph.run.gemm(
          rows,
          columns,
          depth,
          address,
          down,
          across,
          b.address,
          columns,
          1,
          out.address,
          columns,
          0,
        );
        return out.values.slice();
      };
      const product = multiply(a, 1, rows);
      expect(largestGap(product, multiply(copy, depth, 1))).toBe(0);
      expect(product.findLastIndex((value) => value !== 0)).toBe(rows * columns - 1);
    },
  );

  it("a product with a packed operand has the same bytes as one without, across block edges", () => {
    const graph = new Graph(new Random(1));
    const [x, weight, bias] = [noise(graph, 5, 261), noise(graph, 267, 261), noise(graph, 1, 267)];
    const [packed, out] = [graph.reserve(261 * 272), graph.tensor(5, 267)];
    graph.run.packOperand(261, 267, weight.address, 1, 261, packed);
    graph.run.gemm(5, 267, 261, x.address, 261, 1, packed, 0, 0, out.address, 267, bias.address);
    expect(out.values.slice()).toEqual(graph.infer(() => linear(x, weight, bias)));
  });

  it("gelu and elu are right to single precision, far into both tails", () => {
    const graph = new Graph(new Random(1));
    const points = Float32Array.from({ length: 2001 }, (_, i) => ((i - 1000) / 200) ** 3);
    const x = graph.tensor(1, points.length, points);
    expect(
      largestGap(
        graph.infer(() => gelu(x)),
        points.map((p) => p * normalCdf(p)),
      ),
    ).toBeLessThan(1e-6);
    expect(
      largestGap(
        graph.infer(() => elu(x)),
        points.map((p) => (p > 0 ? p : Math.expm1(p))),
      ),
    ).toBeLessThan(1e-6);
  });

  it("dropout drops its share and keeps the mean, in training only", () => {
    const graph = new Graph(new Random(1));
    const ones = new Float32Array(40_000).fill(1);
    const x = graph.tensor(200, 200, ones);
    expect(graph.differentiate(() => meanSquaredError(dropout(x, 0.2), ones))).toBeCloseTo(0.2 / 0.8, 1.8);
    expect(
      largestGap(
        ones,
        graph.infer(() => dropout(x, 0.2)),
      ),
    ).toBe(0);
  });

  it("a packed sequence is encoded as it is alone, and passes free their memory", () => {
    const graph = new Graph(new Random(1));
    const layer = new EncoderLayer(graph, { width: 8, heads: 2, feedForwardWidth: 12 });
    const x = noise(graph, 10, 8);
    const { top } = graph.kernels;
    const packed = graph.infer(() => layer.forward(x, { lengths: [7, 3] }));
    const alone = graph.infer(() => layer.forward(selectRows(x, [7, 8, 9]), { lengths: [3] }));
    expect(packed.slice(7 * 8)).toEqual(alone);
    expect(graph.kernels.top).toBe(top);
  });

  it("refuses shapes that would read outside a tensor", () => {
    const graph = new Graph(new Random(1));
    const x = noise(graph, 4, 4);
    expect(() => selectRows(x, [4])).toThrow("out of range");
    expect(() => attention(x, x, x, 2, { lengths: [3, 2] })).toThrow("5 rows in all");
    expect(() => linear(x, noise(graph, 2, 3), noise(graph, 1, 2))).toThrow("linear");
  });
});
