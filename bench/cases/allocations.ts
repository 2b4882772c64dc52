// One rebalance of two risk-based models on 252 days, as a whole backtest, beside skfolio's fit.
import {
  backtest,
  HierarchicalRiskParity,
  MinCvar,
  marketFromArrays,
  type PortfolioModel,
  Random,
  Strategy,
} from "credence";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";

const BARS = 252;
const MODELS: Record<string, { create: () => PortfolioModel; target: number }> = {
  "hierarchical risk parity": {
    create: () => new HierarchicalRiskParity({ covariance: "sample", distance: "correlation" }),
    target: 40,
  },
  "minimum CVaR": { create: () => new MinCvar(), target: 3 },
};

for (const assets of [30, 100, 490]) {
  const random = new Random("allocations", assets);
  const factors = Array.from({ length: 9 }, () => Float64Array.from({ length: BARS }, () => random.normal()));
  const returns = new Float64Array(assets * BARS);
  const prices = Array.from({ length: assets }, (_, i) => {
    const [beta, noise] = [0.5 + random.uniform(), 0.008 + 0.015 * random.uniform()];
    const closes = [100];
    for (let bar = 0; bar < BARS; bar++) {
      returns[i * BARS + bar] =
        0.01 * beta * factors[0][bar] + 0.005 * factors[1 + (i % 8)][bar] + noise * random.normal();
      closes.push(closes[bar] * (1 + returns[i * BARS + bar]));
    }
    return [`S${String(i).padStart(3, "0")}`, [...closes, closes[BARS]]];
  });
  const market = marketFromArrays(Object.fromEntries(prices));
  const peers = runPeer<Record<string, { timing: PeerTiming; weights: number[] }>>("allocations", {
    returns,
    assets,
  });
  for (const [name, { create, target }] of Object.entries(MODELS)) {
    class Allocated extends Strategy {
      readonly portfolio = create();
    }
    const { result, ...ours } = await time(() => backtest(Allocated, { market, fractional: true }));
    const weights = market.symbols.map((symbol) => result.targets[0].weights.get(symbol) ?? 0);
    const agreement = agree("weights", weights, peers[name].weights, 1e-4);
    report({ work: `${name}, ${assets} assets`, ours, peer: peers[name].timing, target, agreement });
  }
}
