import { HmmPaths, stepStates } from "../../src/learn/hmm/forecast.js";
import { maximiseHmm, smoothStates } from "../../src/learn/hmm/hmm.js";
import { assignByVolatility } from "../../src/learn/hmm/states.js";
import { type Matrix, row, zeros } from "../../src/math/linalg/matrix.js";
import { Random } from "../../src/math/random.js";
import { deviation, mean } from "../../src/math/statistics.js";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const [DAYS, STATES, PATHS, HORIZON] = [1760, 4, 1000, 252];
const NO_PRIOR = { transitions: 0, stays: 0, observations: 0, varianceFloor: 0 };

/** Correlated returns whose volatility switches between four levels about once a month. */
function simulate(assets: number): Matrix {
  const random = new Random("hmm", assets);
  const returns = zeros(assets, DAYS);
  for (let day = 0, volatility = 0.01; day < DAYS; day++) {
    if (random.uniform() < 0.05) volatility = 0.005 * (1 + random.integer(STATES));
    const market = random.normal();
    for (let i = 0; i < assets; i++) returns.data[i * DAYS + day] = volatility * (market + random.normal());
  }
  return returns;
}

function problem(assets: number) {
  const returns = simulate(assets);
  const guess = assignByVolatility(returns, assets, STATES);
  const model = maximiseHmm(returns, guess, { ...NO_PRIOR, transitions: 1 });
  const inputs = {
    start: model.start,
    transitions: model.transitions.data,
    means: model.means.data,
    covariances: model.covariances.flatMap(({ data }) => [...data]),
  };
  return { returns, model, inputs };
}

for (const assets of [5, 30]) {
  const { returns, model, inputs } = problem(assets);
  const { result, ...ours } = await time(() => maximiseHmm(returns, smoothStates(model, returns), NO_PRIOR));
  const peer = runPeer<{ timing: PeerTiming; parameters: number[] }>("hmm", {
    ...inputs,
    work: "step",
    returns: returns.data,
  });
  const parameters = [result.transitions, result.means, ...result.covariances].flatMap(({ data }) => [
    ...data,
  ]);
  report({
    work: `HMM, one EM step, 1,760 days × ${assets}`,
    ours,
    peer: peer.timing,
    target: 3,
    agreement: agree("parameters", parameters, peer.parameters, 1e-10),
  });
}

const { model, inputs } = problem(5);
const future = { ...model, start: stepStates(model.start, model.transitions) };
const { result: totals, ...ours } = await time(
  () => new HmmPaths(future, PATHS, new Random(1)).advance(HORIZON).totals,
);
const peer = runPeer<{ timing: PeerTiming; means: number[]; deviations: number[] }>("hmm", {
  ...inputs,
  work: "paths",
  start: future.start,
  paths: PATHS,
  horizon: HORIZON,
});
const outcomes = peer.means.map((_, asset) => row(totals, asset));
report({
  work: "HMM, 1,000 paths of 252 days, 5 assets",
  ours,
  peer: peer.timing,
  target: 5,
  // The sides draw different numbers, so they agree only within sampling error, here three standard errors.
  agreement: agree(
    "sampled moments",
    [...outcomes.map(mean), ...outcomes.map(deviation)],
    [...peer.means, ...peer.deviations],
    3 * Math.max(...peer.deviations) * Math.sqrt(2 / PATHS),
  ),
});
