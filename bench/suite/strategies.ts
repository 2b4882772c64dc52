// The suite's strategies, written as the manual teaches. bench/peers/suite_weights.py has each in Python.
import {
  deviation,
  EqualWeight,
  FixedWeights,
  type Insight,
  InsightWeighting,
  MostTraded,
  type PortfolioContext,
  RiskParity,
  rsi,
  Signal,
  SignalAlpha,
  type Slice,
  Strategy,
  sma,
  type Targets,
} from "credence";

const { close } = Signal;

export class FixedMix extends Strategy {
  readonly portfolio = new FixedWeights({ S000: 0.3, S001: 0.25, S002: 0.2, S003: 0.15, S004: 0.1 });
}

export class DailyEqualWeight extends Strategy {
  readonly portfolio = new EqualWeight();
  readonly rebalance = "daily";
}

export class Timing extends Strategy {
  readonly alphas = [new SignalAlpha("timing", close.above(close.sma(200)))];
  readonly portfolio = new InsightWeighting();
  readonly rebalance = "daily";
}

export class Trend extends Strategy {
  readonly alphas = [
    new SignalAlpha("trend", close.sma(50).above(close.sma(200)).and(close.rsi(14).below(70))),
  ];
  readonly portfolio = new InsightWeighting();
  readonly rebalance = "daily";
}

export class TrendOnWindows extends Strategy {
  readonly alphas = [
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
  readonly portfolio = new InsightWeighting();
  readonly rebalance = "daily";
}

export class LongShort extends Strategy {
  readonly alphas = [new SignalAlpha("momentum", close.change(231).lag(21).rank())];
  readonly portfolio = new InsightWeighting({ sizeBy: "score" });
}

export class LiquidLowRisk extends Strategy {
  readonly universe = new MostTraded({ count: 100 });
  readonly portfolio = {
    warmUpBars: 64,
    targets({ slice: { symbols, history } }: PortfolioContext): Targets {
      const inverses = symbols.map((symbol) => 1 / deviation(history.returns(symbol, 63)));
      const total = inverses.reduce((a, b) => a + b, 0);
      return new Map(symbols.map((symbol, i) => [symbol, inverses[i] / total]));
    },
  };
}

export class EqualRisk extends Strategy {
  readonly portfolio = new RiskParity();
}
