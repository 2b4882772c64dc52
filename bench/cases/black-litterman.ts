// Black-Litterman through the functions on plain arrays: Ledoit-Wolf on 252 days, a view on each asset, capped maximum Sharpe.
import { blackLitterman, covarianceOf, maxSharpe, Random } from "credence";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const BARS = 252;
const RISK_AVERSION = 2.5;
const TAU = 0.05;

interface Problem {
  readonly returns: Float64Array[];
  readonly marketWeights: Float64Array;
  readonly viewReturns: Float64Array;
  readonly confidence: number;
  readonly maxWeight: number;
}

type Answer = { timing: PeerTiming; weights: number[] };

function makeProblem(n: number, confidence: number): Problem {
  const random = new Random("black-litterman", n);
  const factor = Float64Array.from({ length: BARS }, () => 0.01 * random.normal());
  const returns = Array.from({ length: n }, () => {
    const [beta, noise] = [0.5 + random.uniform(), 0.008 + 0.015 * random.uniform()];
    return factor.map((move) => beta * move + noise * random.normal());
  });
  const caps = Float64Array.from({ length: n }, () => Math.exp(random.normal()));
  const marketWeights = caps.map((cap) => cap / caps.reduce((a, b) => a + b));
  const viewReturns = Float64Array.from({ length: n }, () => 0.07 + 0.05 * random.normal());
  return { returns, marketWeights, viewReturns, confidence, maxWeight: Math.max(0.05, 3 / n) };
}

function prepareRebalance({
  returns,
  marketWeights,
  viewReturns,
  confidence,
  maxWeight,
}: Problem): () => number[] {
  const views = Array.from(viewReturns, (expectedReturn, asset) => ({
    weights: Array.from(viewReturns, (_, i) => (i === asset ? 1 : 0)),
    expectedReturn,
    confidence,
  }));
  return () => {
    const covariance = covarianceOf({ returns, scale: BARS });
    const { posterior } = blackLitterman({
      covariance,
      marketWeights,
      riskAversion: RISK_AVERSION,
      tau: TAU,
      views,
    });
    return maxSharpe({ expectedReturns: posterior, covariance, maxWeight });
  };
}

for (const n of [30, 100, 500]) {
  const problem = makeProblem(n, 0.5);
  const returns = Float64Array.from(problem.returns.flatMap((window) => [...window]));
  const { answers } = runPeer<{ answers: Answer[] }>("black-litterman", {
    ...problem,
    returns,
    riskAversion: RISK_AVERSION,
    tau: TAU,
  });
  const { result, ...ours } = await time(prepareRebalance(problem));
  answers.sort((a, b) => a.timing.seconds - b.timing.seconds);
  const [agreement] = answers.map(({ weights }) => agree("weights", result, weights, 1e-4));
  const [peer, ...others] = answers.map(({ timing }) => timing);
  report({
    work: `one Black-Litterman rebalance on plain arrays, ${n} assets`,
    ours,
    peer,
    others,
    agreement,
  });
}
