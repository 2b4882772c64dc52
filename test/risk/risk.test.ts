import { describe, expect, test } from "vitest";
import {
  backtest,
  DrawdownLimit,
  EqualWeight,
  InsightWeighting,
  orders,
  sampleMarket,
  TrailingStop,
  VolatilityTarget,
} from "../../src/index.js";
import { alphaOf, fillsOf, runOn, scripted, strategyWith } from "../support/runs.js";

describe("TrailingStop", () => {
  const risk = () => [new TrailingStop({ maxDrawdown: 0.05 })];

  test("100, 94, 94, 94 is one exit, and the cancelled insight does not buy again", async () => {
    const alpha = alphaOf(() => [{ symbol: "A", score: 1, weight: 1, horizonBars: 50 }], { schedule: 1000 });
    const result = await runOn(
      { A: [100, 100, 94, 94, 94, 94] },
      { alphas: [alpha], portfolio: new InsightWeighting(), rebalance: "daily", risk: risk() },
    );
    expect(fillsOf(result)).toEqual([
      ["A", 100, 100],
      ["A", -100, 94],
    ]);
  });

  test("a position bought again starts a new peak", async () => {
    const result = await runOn(
      { A: [100, 100, 94, 94, 94, 94, 94] },
      { portfolio: new EqualWeight(), rebalance: "daily", risk: risk() },
    );
    expect(result.trades.map(({ quantity }) => quantity)).toEqual([100, -100, 100]);
  });

  test("trails the peak, through splits and dividends", async () => {
    const prices = {
      A: { close: [100, 100, 120, 60, 54, 52, 51, 50], split: [0, 0, 0, 2], dividend: [0, 0, 0, 0, 6] },
    };
    expect(fillsOf(await runOn(prices, { portfolio: new EqualWeight(), risk: risk() }))).toEqual([
      ["A", 100, 100],
      ["A", -200, 50],
    ]);
  });

  test("closes a short that rises from its low", async () => {
    const result = await runOn(
      { A: [100, 100, 80, 83, 85, 86] },
      { portfolio: scripted({ A: -0.5 }), risk: risk() },
    );
    expect(fillsOf(result)).toEqual([
      ["A", -50, 100],
      ["A", 50, 86],
    ]);
  });
});

test("DrawdownLimit sells everything once, and the next rebalance buys again", async () => {
  const prices = { A: [100, 100, 70, 70, 70, 70, 70], B: [100, 100, 100, 100, 100, 100, 100] };
  const result = await runOn(prices, {
    portfolio: new EqualWeight(),
    rebalance: 4,
    risk: [new DrawdownLimit({ maxDrawdown: 0.1 })],
  });
  expect(result.trades.map(({ quantity }) => quantity)).toEqual([50, 50, -50, -50, 61, 42]);
});

test("VolatilityTarget holds volatility near its target, and never borrows for it", async () => {
  const market = sampleMarket({ symbols: 8, years: 8 });
  const run = (risk) =>
    backtest(strategyWith({ portfolio: new EqualWeight(), risk }), { market, from: "2013-01-02" });
  const [free, low, high] = await Promise.all(
    [[], [new VolatilityTarget({ volatility: 0.08 })], [new VolatilityTarget({ volatility: 1 })]].map(run),
  );
  expect(free.metrics.volatility).toBeGreaterThan(0.15);
  expect(Math.abs(low.metrics.volatility - 0.08)).toBeLessThan(0.01);
  expect(low.targets.some(({ isRebalance }) => !isRebalance)).toBe(true);
  expect(high.equity).toEqual(free.equity);
});

test("under a risk model, orders leave out what only the backtest's account holds", async () => {
  const market = sampleMarket({ symbols: 2, years: 1 });
  const targets = ({ slice }) => new Map([[slice.date === market.dates.at(-1) ? "SIM02" : "SIM01", 1]]);
  const strategy = strategyWith(() => ({ portfolio: { targets }, risk: [new VolatilityTarget()] }));
  expect((await orders(strategy, { market, cash: 1e5 })).orders.map(({ symbol }) => symbol)).toEqual([
    "SIM02",
  ]);
});
