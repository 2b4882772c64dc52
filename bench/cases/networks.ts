// Training steps (forward, backward, clipping, Adam) beside PyTorch, from the same weights on the same batches.
// Each side may use two cores, and PyTorch is timed on one thread too, in case that is faster.
import { DataParallel } from "../../src/learn/networks/data-parallel.js";
import { iTransformerNetwork } from "../../src/learn/networks/itransformer.js";
import { lstmNetwork } from "../../src/learn/networks/lstm.js";
import { range } from "../../src/learn/networks/network.js";
import { buildReplica } from "../../src/learn/networks/replica.js";
import { Adam } from "../../src/learn/tensor/adam.js";
import { readWeights, writeWeights } from "../../src/learn/tensor/weights.js";
import { Random } from "../../src/math/random.js";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const BATCH = 128;
const LEARNING_RATE = 0.001;
const settings = { width: 64, heads: 4, layers: 2, feedForwardWidth: 128, dropout: 0 };

const cases = [
  { name: "lstm", build: lstmNetwork, rows: 12, columns: 14, steps: 32, work: "LSTM, hidden 64, 12 days" },
  {
    name: "itransformer",
    build: iTransformerNetwork,
    rows: 14,
    columns: 32,
    steps: 4,
    work: "iTransformer, 2 layers 64 wide, 32 tokens",
  },
] as const;

for (const { name, build, rows, columns, steps, work } of cases) {
  const random = new Random("bench", work);
  const shape = { inputRows: rows, columns, horizon: 1, targets: [{ column: 0, kind: "mean" } as const] };
  const replica = buildReplica((graph) => build(graph, shape, settings), shape, random);
  const weights = readWeights(replica.network);
  const windows = Float32Array.from({ length: steps * BATCH * rows * columns }, () => random.normal());
  const series = [{ rows: steps * BATCH * rows, columns, data: Float64Array.from(windows) }];
  const origins = range(steps * BATCH).map((i) => ({ series: 0, row: (i + 1) * rows - 1 }));
  const targets = Float32Array.from(origins, ({ row }) => windows[(row + 1) * columns - 1]);

  const timeOn = async (threads: number) => {
    const model = new DataParallel(replica, { name, shape, settings }, BATCH, threads);
    const timing = await time(() => {
      writeWeights(replica.network, weights);
      const adam = new Adam(replica.network.parameters, { maxGradientNorm: 1 });
      return range(steps).map((step) => {
        const loss = model.differentiate(series, {
          origins: origins.slice(step * BATCH, (step + 1) * BATCH),
          targets: targets.subarray(step * BATCH, (step + 1) * BATCH),
          targetWeights: [1],
          seed: step,
        });
        adam.step(LEARNING_RATE);
        return loss;
      });
    }, 10);
    model.close();
    return { ...timing, weights: readWeights(replica.network) };
  };
  const one = await timeOn(1);
  const two = await timeOn(2);
  agree("the weights on one thread and on two", one.weights, two.weights, 0);

  const given = { name, steps, batch: BATCH, rows, width: settings.width, rate: LEARNING_RATE };
  const peers = [1, 2].map((threads) =>
    runPeer<{ timing: PeerTiming; losses: number[] }>(
      "networks",
      { ...given, threads, weights, windows, targets },
      process.env.CREDENCE_BENCH_TORCH,
    ),
  );
  const [peer, slower] = peers.sort((a, b) => a.timing.seconds - b.timing.seconds);
  report({
    work: `training on two cores: ${work}, ${steps} batches of ${BATCH}`,
    ours: { seconds: two.seconds, peakMb: two.peakMb },
    peer: peer.timing,
    others: [slower.timing],
    target: 1,
    agreement: agree("each step's loss", two.result, peer.losses, 1e-4),
  });
}
