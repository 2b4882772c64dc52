// One Black-Litterman rebalance from cold: Ledoit-Wolf on 252 days, a view on each asset, capped maximum Sharpe.
import { blackLitterman, covarianceOf, maxSharpe } from "../../src/index.js";
import { ViewUpdate } from "../../src/math/black-litterman/view-update.js";
import { estimateCovariance } from "../../src/math/covariance/estimate-covariance.js";
import { addVectors } from "../../src/math/linalg/vector.js";
import { optimalWeights } from "../../src/math/optimise/optimal-weights.js";
import { longOnly } from "../../src/math/optimise/weight-limits.js";
import { Random } from "../../src/math/random.js";
import { sum } from "../../src/math/statistics.js";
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

function problemOf(n: number, confidence: number): Problem {
  const random = new Random("black-litterman", n);
  const factor = Float64Array.from({ length: BARS }, () => 0.01 * random.normal());
  const returns = Array.from({ length: n }, () => {
    const [beta, noise] = [0.5 + random.uniform(), 0.008 + 0.015 * random.uniform()];
    return factor.map((move) => beta * move + noise * random.normal());
  });
  const caps = Float64Array.from({ length: n }, () => Math.exp(random.normal()));
  const marketWeights = caps.map((cap) => cap / sum(caps));
  const viewReturns = Float64Array.from({ length: n }, () => 0.07 + 0.05 * random.normal());
  return { returns, marketWeights, viewReturns, confidence, maxWeight: Math.max(0.05, 3 / n) };
}

/** The steps that the portfolio models take, on their own matrices. */
function rebalance({
  returns,
  marketWeights,
  viewReturns,
  confidence,
  maxWeight,
}: Problem): ArrayLike<number> {
  const covariance = estimateCovariance(returns, { scale: BARS });
  const prior = covariance.times(marketWeights).map((risk) => RISK_AVERSION * risk);
  const views = returns.map((_, i) => ({
    name: "view",
    assets: [i],
    weights: [1],
    error: ((1 - confidence) / confidence) * covariance.variances[i],
  }));
  const [shift] = new ViewUpdate(covariance, views).shifts([viewReturns.map((view, i) => view - prior[i])]);
  const expectedReturns = addVectors(prior, shift);
  const limits = longOnly(returns.length, maxWeight);
  return optimalWeights({ covariance, expectedReturns, riskTolerance: "max-sharpe", limits }) ?? [];
}

/** The same through the exported functions, which check their arrays and convert them at each call. */
function plainRebalance({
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

for (const [strength, confidence] of [
  ["strong", 0.5],
  ["weak", 0.001],
] as const) {
  for (const n of [30, 100, 500]) {
    const problem = problemOf(n, confidence);
    const returns = Float64Array.from(problem.returns.flatMap((window) => [...window]));
    const peers = runPeer<{ pypfopt: Answer; daqp: Answer; factors: Answer | null }>("black-litterman", {
      ...problem,
      returns,
      riskAversion: RISK_AVERSION,
      tau: TAU,
    });
    const ours = await time(() => rebalance(problem));
    const held = Array.from(ours.result).filter((weight) => weight > 0).length;
    const work = `Black-Litterman rebalance, ${strength} views, ${held} of ${n} assets held`;
    const row = (title: string, { result, ...timing }: typeof ours, peer: Answer, target?: number): void => {
      const agreement = agree("weights", result, peer.weights, 1e-4);
      report({ work: title, ours: timing, peer: peer.timing, target, agreement });
    };
    row(work, ours, peers.pypfopt, strength === "strong" ? 20 : 5);
    row(work, ours, peers.daqp, strength === "strong" ? 2 : undefined);
    if (peers.factors && peers.factors.timing.seconds < peers.daqp.timing.seconds)
      row(work, ours, peers.factors);
    if (strength === "strong")
      row(`${work}, on plain arrays`, await time(plainRebalance(problem)), peers.pypfopt);
  }
}
