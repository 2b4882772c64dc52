// Training steps (forward, backward, clipping, Adam) beside PyTorch, from the same weights on the same batches.
import { lstmNetwork } from "../../src/learn/networks/lstm.js";
import type { Network } from "../../src/learn/networks/network.js";
import { Adam } from "../../src/learn/tensor/adam.js";
import { EncoderLayer } from "../../src/learn/tensor/encoder-layer.js";
import { Graph } from "../../src/learn/tensor/graph.js";
import { collectParameters, Linear, readWeights, writeWeights } from "../../src/learn/tensor/layers.js";
import { meanSquaredError } from "../../src/learn/tensor/losses.js";
import { meanRows } from "../../src/learn/tensor/rows.js";
import { Random } from "../../src/math/random.js";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const BATCH = 128;
const COLUMNS = 14;
const WIDTH = 64;
const LEARNING_RATE = 0.001;

function lstm(graph: Graph, inputRows: number): Network {
  const targets = [{ column: 0, kind: "mean" } as const];
  return lstmNetwork(graph, { inputRows, columns: COLUMNS, horizon: 1, targets }, { width: WIDTH });
}

function transformer(graph: Graph, tokens: number): Network {
  const embedding = new Linear(graph, COLUMNS, WIDTH);
  const layers = [0, 1].map(
    () => new EncoderLayer(graph, { width: WIDTH, heads: 4, feedForwardWidth: 2 * WIDTH }),
  );
  const output = new Linear(graph, WIDTH, 1);
  const lengths = new Array(BATCH).fill(tokens);
  return {
    parameters: collectParameters(embedding, ...layers, output),
    forward(windows) {
      const encoded = layers.reduce((x, layer) => layer.forward(x, { lengths }), embedding.forward(windows));
      return output.forward(meanRows(encoded, lengths));
    },
  };
}

const cases = [
  { model: "lstm", create: lstm, rows: 12, steps: 32, target: 0.8, work: "LSTM, hidden 64, 12 days" },
  {
    model: "transformer",
    create: transformer,
    rows: 32,
    steps: 4,
    target: 0.6,
    work: "transformer, 2 layers 64 wide, 32 tokens",
  },
];

for (const { model, create, rows, steps, target, work } of cases) {
  const random = new Random("bench", work);
  const graph = new Graph(random);
  const network = create(graph, rows);
  const weights = readWeights(network);
  const size = BATCH * rows * COLUMNS;
  const windows = Float32Array.from({ length: steps * size }, () => random.normal());
  const targets = Float32Array.from(
    { length: steps * BATCH },
    (_, i) => windows[(i + 1) * rows * COLUMNS - 1],
  );

  const ours = await time(() => {
    writeWeights(network, weights);
    const adam = new Adam(network.parameters, { maxGradientNorm: 1 });
    return Array.from({ length: steps }, (_, step) => {
      const loss = graph.differentiate(() => {
        const batch = graph.tensor(BATCH * rows, COLUMNS, windows.subarray(step * size, (step + 1) * size));
        return meanSquaredError(network.forward(batch), targets.subarray(step * BATCH, (step + 1) * BATCH));
      });
      adam.step(LEARNING_RATE);
      return loss;
    });
  }, 10);
  const peer = runPeer<{ timing: PeerTiming; losses: number[] }>(
    "networks",
    { model, steps, batch: BATCH, rows, width: WIDTH, rate: LEARNING_RATE, weights, windows, targets },
    process.env.CREDENCE_BENCH_TORCH,
  );
  report({
    work: `training: ${work}, ${steps} batches of ${BATCH}`,
    ours,
    peer: peer.timing,
    target,
    agreement: agree("each step's loss", ours.result, peer.losses, 1e-4),
  });
}
