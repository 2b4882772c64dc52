import { describe, expect, it } from "vitest";
import { informerNetwork } from "../../../src/learn/networks/informer.js";
import { iTransformerNetwork } from "../../../src/learn/networks/itransformer.js";
import { lstmNetwork } from "../../../src/learn/networks/lstm.js";
import { Adam } from "../../../src/learn/tensor/adam.js";
import { Graph } from "../../../src/learn/tensor/graph.js";
import { meanSquaredError } from "../../../src/learn/tensor/losses.js";
import { readWeights, writeWeights } from "../../../src/learn/tensor/weights.js";
import { Random } from "../../../src/math/random.js";
import twins from "../../fixtures/networks.json" with { type: "json" };

const wave = (length: number, phase: number) =>
  Float32Array.from({ length }, (_, i) => Math.sin(i * i * 0.37 + phase));
const targets = [
  { column: 0, kind: "mean" },
  { column: 2, kind: "last" },
];
const shape = { inputRows: 13, columns: 3, horizon: 3, targets };
const settings = { width: 8, heads: 2, feedForwardWidth: 6, layers: 2, dropout: 0, samplingFactor: 1 };
const optimiser = { weightDecay: 0.1, maxGradientNorm: 0.5 };

function expectClose(actual, expected: number[]) {
  expect(actual).toHaveLength(expected.length);
  expect(Math.max(...expected.map((value, i) => Math.abs(value - actual[i])))).toBeLessThan(5e-6);
}

describe("PyTorch twins", () => {
  it.each([
    ["lstm", lstmNetwork],
    ["informer", informerNetwork],
    ["itransformer", iTransformerNetwork],
  ])("%s has the same forecast, gradient and first Adam step", (name, create) => {
    const twin = twins[name];
    const graph = new Graph(new Random());
    const network = create(graph, shape, settings);
    writeWeights(
      network,
      wave(twin.stepped.length, 1).map((value) => value / 2),
    );
    const windows = graph.tensor(3 * 13, 3, wave(3 * 13 * 3, 2));
    expectClose(
      graph.infer(() => network.forward(windows)),
      twin.forecast,
    );

    const adam = new Adam(network.parameters, optimiser);
    graph.differentiate(() => meanSquaredError(network.forward(windows), wave(6, 3)));
    expectClose(
      network.parameters.flatMap(({ gradient, size }) => [...graph.kernels.f32(gradient, size)]),
      twin.gradient,
    );

    adam.step(0.01);
    // Adam's first step is the gradient's sign, which is rounding noise where the gradient is zero.
    const settled = (_: number, i: number) => Math.abs(twin.gradient[i]) > 1e-5;
    expect(twin.stepped.filter(settled).length).toBeGreaterThan(0.8 * twin.stepped.length);
    expectClose(readWeights(network).filter(settled), twin.stepped.filter(settled));
  });

  it("Adam follows the same path for twenty clipped, decayed steps", () => {
    const graph = new Graph(new Random());
    const x = graph.tensor(1, 7, wave(7, 1));
    const adam = new Adam([x], optimiser);
    for (let step = 0; step < 20; step++) {
      graph.differentiate(() => meanSquaredError(x, wave(7, step)));
      adam.step(0.1);
    }
    expectClose(x.values, twins.adam);
  });
});
