import { expect, test } from "vitest";
import { performanceOf } from "../../src/analytics/metrics.js";
import { marketFromArrays } from "../../src/index.js";
import { runOn, scripted } from "../support/runs.js";

const measure = (equity, rate = 0) =>
  performanceOf(
    equity,
    equity.map(() => rate),
    252,
  );

test("the initial cash is the first peak", () => {
  expect(measure([100, 90, 75])).toMatchObject({
    maxDrawdown: -0.25,
    maxDrawdownBars: 2,
    totalReturn: -0.25,
  });
  expect(measure([100, 99, 120, 60, 90, 120, 130])).toMatchObject({ maxDrawdown: -0.5, maxDrawdownBars: 3 });
});

test("ratios follow their definitions", () => {
  const metrics = measure([100, 110, 104.5, 106.59], 2.52);
  const [mean, deviation] = [0.07 / 3, Math.sqrt((0.01 + 0.0025 + 0.0004 - 0.07 ** 2 / 3) / 2)];
  expect(metrics.annualReturn).toBeCloseTo(252 * mean, 9);
  expect(metrics.sharpe).toBeCloseTo(((mean - 0.01) / deviation) * Math.sqrt(252), 9);
  expect(metrics.sortino).toBeCloseTo(((mean - 0.01) / Math.sqrt(0.06 ** 2 / 3)) * Math.sqrt(252), 9);
  expect(metrics.calmar).toBeCloseTo((1.0659 ** 84 - 1) / 0.05, 6);
  expect(metrics.averageNetValue).toBeCloseTo(1.052725, 9);
});

test("an undefined figure is null", () => {
  expect(measure([100])).toMatchObject({
    totalReturn: 0,
    cagr: null,
    volatility: null,
    sharpe: null,
    calmar: null,
  });
  expect(measure([100, 100, 100])).toMatchObject({
    volatility: 0,
    sharpe: null,
    sortino: null,
    maxDrawdown: 0,
  });
});

test("turnover leaves out the first purchase", async () => {
  const portfolio = scripted({ A: 0.5, B: 0.5 }, { A: 1 });
  const { metrics } = await runOn({ A: [10, 10, 10], B: [10, 10, 10] }, { portfolio, rebalance: "daily" });
  expect(metrics).toMatchObject({ turnover: 0.5 * 126, allocationStability: 0.75 });
  expect(metrics.effectiveAssets).toBeCloseTo(1.5, 12);
});

test("half the benchmark, rebalanced daily, has a beta of a half", async () => {
  const close = [100, 100, 102, 99, 103, 101, 104];
  const market = marketFromArrays({ A: { close, open: [100, ...close] } }, { series: { INDEX: close } });
  const { metrics } = await runOn(
    { A: close },
    { portfolio: scripted({ A: 0.5 }), rebalance: "daily" },
    { market, benchmark: "INDEX", fractional: true },
  );
  expect(metrics.beta).toBeCloseTo(0.5, 9);
  expect(metrics.alpha).toBeCloseTo(0, 9);
  expect(metrics.trackingError).toBeCloseTo(metrics.volatility, 9);
  expect(metrics.informationRatio).toBeCloseTo(-metrics.sharpe, 9);
});
