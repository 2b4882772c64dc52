import { Worker } from "node:worker_threads";
import { describe, expect, it, vi } from "vitest";
import { builtFile } from "../../../src/core/built-file.js";
import { DataParallel } from "../../../src/learn/networks/data-parallel.js";
import { informerNetwork } from "../../../src/learn/networks/informer.js";
import { iTransformerNetwork } from "../../../src/learn/networks/itransformer.js";
import { LstmForecaster, lstmNetwork } from "../../../src/learn/networks/lstm.js";
import { buildReplica } from "../../../src/learn/networks/replica.js";
import { ShardQueue } from "../../../src/learn/networks/shard-queue.js";
import { meanSquaredError } from "../../../src/learn/tensor/losses.js";
import { countWeights, takeGradients } from "../../../src/learn/tensor/weights.js";
import { Random } from "../../../src/math/random.js";

const random = new Random("threads");
const draw = (length) => Float64Array.from({ length }, () => random.normal());
const shape = { inputRows: 6, columns: 3, horizon: 2, targets: [{ column: 0, kind: "mean" }] };
const series = [{ rows: 80, columns: 3, data: draw(240) }];
/** Three shards of 18, and one of 16. */
const origins = Array.from({ length: 70 }, (_, i) => ({ series: 0, row: 5 + i }));
const batch = { origins, targets: draw(70), targetWeights: [2], seed: 2 ** 32 - 1 };

function open(name, build, threads, dropout = 0.2) {
  const settings = { width: 8, heads: 2, feedForwardWidth: 8, layers: 1, dropout, samplingFactor: 1 };
  const replica = buildReplica((graph) => build(graph, shape, settings), shape);
  // The last layer starts at zero, which would leave every other gradient at zero too.
  replica.network.parameters.at(-2).values.fill(0.3);
  return new DataParallel(replica, { name, shape, settings }, 70, threads);
}

function gradientOf({ network }) {
  const gradient = new Float32Array(countWeights(network));
  takeGradients(network, gradient);
  return gradient;
}

const results = (model) => ({
  loss: model.differentiate(series, batch),
  gradient: gradientOf(model.replica),
  forecasts: model.forecast(series, origins),
});

describe.each([
  ["lstm", lstmNetwork],
  ["informer", informerNetwork],
  ["itransformer", iTransformerNetwork],
])("%s", (name, build) => {
  it("has, summed over its shards, the loss and gradient of the whole batch", () => {
    const model = open(name, build, 1, 0);
    const { loss, gradient } = results(model);
    const { graph, network } = model.replica;
    const windows = origins.flatMap(({ row }) => [...series[0].data.subarray(3 * row - 15, 3 * row + 3)]);
    const whole = graph.differentiate(() =>
      meanSquaredError(network.forward(graph.tensor(70 * 6, 3, windows)), batch.targets, [2]),
    );
    expect(loss).toBeCloseTo(whole, 5);
    expect([...gradient]).toEqual(Array.from(gradientOf(model.replica), (value) => expect.closeTo(value, 4)));
  });

  it.each([2, 3])("gives the same bytes on %i threads as on one", async (threads) => {
    const expected = results(open(name, build, 1));
    const model = open(name, build, threads);
    try {
      await vi.waitUntil(
        () => {
          for (let i = 0; i < 5; i++) expect(results(model)).toEqual(expected);
          return model.delegatedShards >= 10;
        },
        { timeout: 100_000, interval: 10 },
      );
    } finally {
      model.close();
    }
  });
});

it("goes on alone if a thread never finishes its shard", () => {
  const expected = results(open("lstm", lstmNetwork, 1));
  const drain = vi.spyOn(ShardQueue.prototype, "drain").mockImplementationOnce(() => {});
  const wait = vi.spyOn(Atomics, "wait").mockReturnValueOnce("timed-out");
  expect(results(open("lstm", lstmNetwork, 1))).toEqual(expected);
  expect(wait).toHaveBeenCalledExactlyOnceWith(expect.anything(), 1, 4, expect.toSatisfy(Number.isFinite));
  for (const spy of [drain, wait]) spy.mockRestore();
});

it("fits alike inside a worker thread, with threads of its own or without, and lets the worker end", async () => {
  const options = { inputRows: 6, width: 8, trainingWindows: 2048, patience: 99 };
  const training = { ...shape, series, train: origins.slice(0, 64), validation: origins.slice(66), seed: 1 };
  const source = `
    const { parentPort, workerData: { library, options, training } } = require("node:worker_threads");
    import(require("node:url").pathToFileURL(library)).then(({ LstmForecaster }) =>
      parentPort.postMessage([undefined, 2].map((threads) => new LstmForecaster({ ...options, threads }).fit(training))));`;
  const workerData = { library: builtFile("index.js"), options, training };
  const worker = new Worker(source, { eval: true, workerData });
  const fits = [];
  await new Promise((resolve, reject) =>
    worker
      .on("message", (states) => fits.push(...states))
      .on("error", reject)
      .on("exit", resolve),
  );
  const here = new LstmForecaster(options);
  expect(fits).toEqual(new Array(2).fill(here.fit(training)));
  expect(new LstmForecaster({ ...options, threads: 3 }).settingsKey).toBe(here.settingsKey);
});
