import { backtest, type StrategySource } from "credence";
import { agree, type PeerTiming, report, runPeer, time } from "./harness.js";
import { densePrices, flatten } from "./prices.js";

interface EngineCase {
  readonly work: string;
  readonly strategy: StrategySource;
  /** Its name in peers/engine.py. */
  readonly rule: string;
  readonly size: readonly [symbols: number, years: number];
  readonly target: number;
}

export async function timeEngine({ work, strategy, rule, size, target }: EngineCase): Promise<void> {
  const market = densePrices(...size);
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
