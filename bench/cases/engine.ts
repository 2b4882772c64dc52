import { backtest, type PortfolioContext, Strategy, type Targets } from "credence";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";
import { densePrices, flatten } from "../prices.js";
import TopDecileMomentum from "../strategies/top-decile.js";

class DailyRebalance extends Strategy {
  readonly rebalance = "daily";
  readonly portfolio = {
    targets({ slice: { symbols } }: PortfolioContext): Targets {
      const targets = new Map<string, number>();
      for (const symbol of symbols) targets.set(symbol, 0.9 / symbols.length);
      return targets;
    },
  };
}

const CASES = [
  {
    work: "engine: 100 × 2,520 days, daily rebalance",
    strategy: DailyRebalance,
    rule: "daily",
    size: [100, 10],
    target: 3,
  },
  {
    work: "engine: 500 × 5,040 days, monthly momentum",
    strategy: TopDecileMomentum,
    rule: "momentum",
    size: [500, 20],
    target: 20,
  },
];

for (const { work, strategy, rule, size, target } of CASES) {
  const market = densePrices(size[0], size[1]);
  const ours = await time(() => backtest(strategy, { market, feeBps: 10, slippageBps: 0, fractional: true }));
  const { peer, equity, fills } = runPeer<{ peer: PeerTiming; equity: number; fills: number }>("engine", {
    rule,
    days: market.days,
    open: flatten(market, "open"),
    close: flatten(market, "close"),
  });
  agree("fills", [ours.result.trades.length], [fills], 0);
  const agreement = agree("final equity", ours.result.equity.subarray(-1), [equity], 1e-9);
  report({
    work: `${work} (${fills.toLocaleString("en")} fills)`,
    ours: { seconds: ours.seconds, peakMb: ours.peakMb },
    peer,
    target,
    agreement,
  });
}
