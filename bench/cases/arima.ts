import { arimaPredictor, fitArima } from "../../src/learn/arima/arima.js";
import { Random } from "../../src/math/random.js";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const LENGTH = 2000;
const STEPS = 20;
const order = { p: 2, d: 1, q: 1 };

const random = new Random("arima bench");
const values = new Float64Array(LENGTH);
for (let t = 3, earlierNoise = 0; t < LENGTH; t++) {
  const noise = random.normal();
  const change = 0.5 * (values[t - 1] - values[t - 2]) - 0.3 * (values[t - 2] - values[t - 3]);
  values[t] = values[t - 1] + change + noise + 0.4 * earlierNoise;
  earlierNoise = noise;
}

const { result, ...ours } = await time(() => {
  const model = fitArima([values], order);
  return [...model.ar, ...model.ma, ...arimaPredictor(model, LENGTH)(values, STEPS)];
});
const { peer, answer } = runPeer<{ peer: PeerTiming; answer: number[] }>("arima", {
  values,
  order,
  steps: STEPS,
});
report({
  work: "ARIMA(2, 1, 1), 2,000 values, fit and forecast",
  ours,
  peer,
  target: 3,
  agreement: agree("coefficients and forecasts", result, answer, 1e-3),
});
