import {
  type AlphaModel,
  backtest,
  type Insight,
  InsightWeighting,
  rsi,
  Signal,
  SignalAlpha,
  type Slice,
  Strategy,
  type StrategySource,
  sma,
} from "credence";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";
import { densePrices, flatten } from "../prices.js";

const { close } = Signal;
const uptrend = close.sma(50).above(close.sma(200)).and(close.rsi(14).below(70));

class WithSignal extends Strategy {
  readonly alphas: AlphaModel[] = [new SignalAlpha("trend", uptrend)];
  readonly portfolio = new InsightWeighting();
  readonly rebalance = "daily";
}

class WithWindows extends WithSignal {
  override readonly alphas = [
    {
      name: "trend",
      warmUpBars: 200,
      update({ symbols, history }: Slice): Insight[] {
        const isRising = (closes: Float64Array): boolean =>
          sma(closes, 50) > sma(closes, 200) && rsi(closes, 14) < 70;
        return symbols
          .filter((symbol) => isRising(history.closes(symbol, 200)))
          .map((symbol) => ({ symbol, score: 1 }));
      },
    },
  ];
}

class DailyScores extends Strategy {
  readonly alphas = [
    {
      name: "reversal",
      schedule: "daily" as const,
      warmUpBars: 6,
      update: ({ symbols, history }: Slice): Insight[] =>
        symbols.map((symbol) => ({ symbol, score: Math.max(-1, -history.trailingReturn(symbol, 5)) })),
    },
  ];
  readonly portfolio = new InsightWeighting();
}

const market = densePrices(500, 10);
const timeRun = (strategy: StrategySource) =>
  time(() => backtest(strategy, { market, feeBps: 10, slippageBps: 0, fractional: true }));
const signals = await timeRun(WithSignal);
const windows = await timeRun(WithWindows);
const scores = await timeRun(DailyScores);
type Reply = Record<"alone" | "helped", PeerTiming> & Record<"equity" | "views", number>;
const { alone, helped, equity, views } = runPeer<Reply>("signals", {
  days: market.days,
  open: flatten(market, "open"),
  close: flatten(market, "close"),
});

// Fully invested, the two differ in which purchases they cut when cash runs short. A window's RSI starts later.
for (const [way, { seconds, peakMb, result }, peer, target] of [
  ["Signal", signals, alone, 3],
  ["Signal", signals, helped, 2],
  ["history.closes", windows, alone, 0.4],
] as const) {
  agree("views", [result.insights.length], [views], way === "Signal" ? 0 : 1e-4);
  report({
    work: `two means and an RSI, 500 × 2,520 days, daily rebalance, with ${way}`,
    ours: { seconds, peakMb },
    peer,
    target,
    agreement: agree("final equity", result.equity.subarray(-1), [equity], 1e-3),
  });
}
report({
  work: "a daily score for each of 500 symbols, 2,520 days, monthly rebalance",
  ours: { seconds: scores.seconds },
  limitSeconds: 0.3,
});
