import type { AlphaModel, Insight, Slice, Strategy } from "credence";
import * as credence from "credence";

type Stages = Partial<Pick<Strategy, "universe" | "alphas" | "portfolio" | "risk" | "execution">>;

/** A score for every symbol or, in a `chain`, for each against the next. */
function momentum(views: "every" | "chain" = "every"): AlphaModel {
  const update = ({ symbols, history }: Slice): Insight[] => {
    const scores = symbols.map((symbol) => Math.tanh(history.trailingReturn(symbol, 126)));
    if (views === "every") return symbols.map((symbol, i) => ({ symbol, score: scores[i] }));
    return symbols
      .slice(1)
      .map((symbol, i) => ({ symbol, versus: symbols[i], score: (scores[i + 1] - scores[i]) / 2 }));
  };
  return { name: "momentum", warmUpBars: 127, update };
}

const weighting = (alpha: AlphaModel): Stages => ({
  alphas: [alpha],
  portfolio: new credence.InsightWeighting({ longOnly: true }),
});
const equal = (stages: Stages = {}): Stages => ({ ...stages, portfolio: new credence.EqualWeight() });
const blackLitterman = (options?: credence.BlackLittermanOptions, alpha = momentum()): Stages => ({
  alphas: [alpha],
  portfolio: new credence.BlackLitterman(options),
});

/** Each built-in model beside the cheapest of the other stages, so that its own time shows. */
export const MODELS: Record<string, (symbols: readonly string[]) => Stages> = {
  EqualWeight: () => equal(),
  MarketCap: () => ({ portfolio: new credence.MarketCap() }),
  FixedWeights: (symbols) => ({
    portfolio: new credence.FixedWeights(
      Object.fromEntries(symbols.map((symbol) => [symbol, 1 / symbols.length])),
    ),
  }),
  InsightWeighting: () => weighting(momentum()),
  Markowitz: () => ({ portfolio: new credence.Markowitz() }),
  BlackLitterman: () => blackLitterman(),
  "BlackLitterman, three alphas": () => ({
    alphas: [
      new credence.HmmRegimeAlpha(),
      new credence.GaussianNaiveBayesAlpha({ horizonBars: 21 }),
      new credence.SentimentAlpha(),
    ],
  }),
  "BlackLitterman, with limits": () => blackLitterman({ maxTurnover: 0.2, noTradeBand: true }),
  "BlackLitterman, chained views": () => blackLitterman({}, momentum("chain")),
  ManualViews: (symbols) =>
    weighting(new credence.ManualViews(symbols.map((symbol) => ({ symbol, score: 1 })))),
  HmmRegimeAlpha: () => weighting(new credence.HmmRegimeAlpha()),
  GaussianNaiveBayesAlpha: () => weighting(new credence.GaussianNaiveBayesAlpha()),
  BayesRuleAlpha: () => weighting(new credence.BayesRuleAlpha()),
  BayesianRegressionAlpha: () => weighting(new credence.BayesianRegressionAlpha()),
  SentimentAlpha: () => weighting(new credence.SentimentAlpha()),
  "ForecastAlpha, ARIMA": () =>
    weighting(new credence.ForecastAlpha({ forecaster: new credence.ArimaForecaster(), cache: false })),
  "HybridAlpha, ARIMA": () =>
    weighting(new credence.HybridAlpha({ forecaster: new credence.ArimaForecaster(), cache: false })),
  IndexMembership: (symbols) =>
    equal({ universe: new credence.IndexMembership(symbols.map((symbol) => ({ symbol }))) }),
  "LargestByCap, daily": () =>
    equal({ universe: new credence.LargestByCap({ count: 50, schedule: "daily" }) }),
  "MostTraded, daily": () => equal({ universe: new credence.MostTraded({ count: 50, schedule: "daily" }) }),
  DrawdownLimit: () => equal({ risk: [new credence.DrawdownLimit()] }),
  TrailingStop: () => equal({ risk: [new credence.TrailingStop()] }),
  VolatilityTarget: () => equal({ risk: [new credence.VolatilityTarget()] }),
  VolumeLimitedExecution: () => equal({ execution: new credence.VolumeLimitedExecution() }),
};
