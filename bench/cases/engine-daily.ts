import { type PortfolioContext, Strategy, type Targets } from "credence";
import { timeEngine } from "../engine-row.js";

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

await timeEngine({
  work: "engine: 100 × 2,520 days, daily rebalance",
  strategy: DailyRebalance,
  rule: "daily",
  size: [100, 10],
  target: 3,
});
