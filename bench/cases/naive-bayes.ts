import { classProbabilities, fitNaiveBayes } from "../../src/learn/naive-bayes/naive-bayes.js";
import { Random } from "../../src/math/random.js";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const [MODELS, SAMPLES, FEATURES, CLASSES] = [10, 100, 40, 3];

const random = new Random("naive-bayes");
const returns = (count: number): Float64Array => new Float64Array(count).map(() => 0.01 * random.normal());
const samples = { rows: SAMPLES, columns: FEATURES, data: returns(SAMPLES * FEATURES) };
const today = returns(FEATURES);
const labels = Array.from({ length: MODELS }, () =>
  Array.from({ length: SAMPLES }, (_, sample) => (sample < 3 ? 1 : 2 * random.integer(2))),
);

const { result: models, ...fit } = await time(() =>
  labels.map((own) => fitNaiveBayes(samples, own, CLASSES)),
);
const { result: chances, ...predict } = await time(() =>
  models.map((model) => classProbabilities(model, today)),
);
const peer = runPeer<{ fit: PeerTiming; predict: PeerTiming; means: number[]; chances: number[] }>(
  "naive-bayes",
  {
    samples: samples.data,
    labels,
    today,
  },
);
report({
  work: "naive Bayes, 10 models of 100 × 40, fit",
  ours: fit,
  peer: peer.fit,
  target: 20,
  agreement: agree(
    "means",
    models.flatMap(({ means }) => [...means.data]),
    peer.means,
    1e-12,
  ),
});
report({
  work: "naive Bayes, 10 models, predict",
  ours: predict,
  peer: peer.predict,
  target: 20,
  agreement: agree("probabilities", chances.flat(), peer.chances, 1e-10),
});
