import { fitBoostedTrees, predictBoostedTrees } from "../../src/learn/boosting/boosting.js";
import { row, zeros } from "../../src/math/linalg/matrix.js";
import { Random } from "../../src/math/random.js";
import { mean } from "../../src/math/statistics.js";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const COLUMNS = 14;
const options = {
  trees: 200,
  maxDepth: 6,
  learningRate: 0.1,
  minChildWeight: 1,
  rowShare: 1,
  columnShare: 1,
};
const random = new Random("boosting bench");

function draw(rows: number) {
  const features = zeros(rows, COLUMNS);
  features.data.set(features.data.map(() => random.normal()));
  const labels = Float64Array.from({ length: rows }, (_, index) => {
    const x = row(features, index);
    return Math.sin(2 * x[0]) + x[1] * x[2] + Math.abs(x[3]) - 0.5 * x[4] + random.normal();
  });
  return { features, labels };
}

const train = draw(40_000);
const test = draw(10_000);
const rmse = (predictions: ArrayLike<number>) =>
  Math.sqrt(mean(test.labels.map((label, index) => (label - predictions[index]) ** 2)));

const { result, ...ours } = await time(() => fitBoostedTrees({ train }, options));
const { peer, predictions } = runPeer<{ peer: PeerTiming; predictions: number[] }>("boosting", {
  features: train.features.data,
  labels: train.labels,
  test: test.features.data,
  columns: COLUMNS,
  options,
});
const ratio = rmse(predictBoostedTrees(result, test.features)) / rmse(predictions);
report({
  work: "boosting, 40,000 × 14, 200 trees of depth 6",
  ours,
  peer,
  target: 1.5,
  agreement: agree("test RMSE", [ratio], [1], 0.02),
});
