import { expect, test } from "vitest";
import {
  ArimaForecaster,
  BayesianRegressionAlpha,
  backtest,
  EqualWeight,
  HybridAlpha,
  Signal,
  sampleMarket,
} from "../../src/index.js";
import { checkAlphaContract } from "../../src/testing.js";
import { gap } from "../support/matrices.js";
import { strategyWith } from "../support/runs.js";

const { close } = Signal;
const market = sampleMarket({ symbols: 6, years: 2 });
const FORMS = [
  close.change(10),
  { name: "gain", warmUpBars: 11, value: (history, symbol) => history.trailingReturn(symbol, 10) },
  { name: "gain", windowBars: 11, value: (bars) => bars.close[10] / bars.close[0] - 1 },
];
const forecaster = new ArimaForecaster({ order: { p: 1, d: 0, q: 0 }, inputRows: 16 });
const MODELS = {
  regression: (factor) => new BayesianRegressionAlpha({ factors: [factor] }),
  hybrid: (factor) =>
    new HybridAlpha({
      forecaster,
      extraFactors: [factor],
      horizonBars: 2,
      windowBars: 300,
      cache: false,
      boosting: { trees: 5 },
    }),
};

test.each(Object.keys(MODELS))("the %s gives the same views from a factor in any form", async (model) => {
  const views = [];
  for (const factor of [...FORMS, close.change(3)]) {
    const { insights } = await backtest(
      strategyWith({ alphas: [MODELS[model](factor)], portfolio: new EqualWeight() }),
      { market },
    );
    views.push(insights.map(({ expectedReturn }) => expectedReturn));
  }
  expect(views.slice(1).map((other) => gap(other, views[0]) < 1e-9)).toEqual([true, true, false]);
});

test("a model that learns from past ranks keeps the contract", () =>
  checkAlphaContract(() => MODELS.regression({ name: "rank", signal: close.change(10).rank() })));

test("a price level is refused, and a traded value is not", () => {
  expect(() => MODELS.hybrid(close.sma(5))).toThrow(/"signal 1" changes when the shares are split/);
  expect(MODELS.regression(close.times(Signal.volume).sma(300)).warmUpBars).toBe(300);
});
