import { expect, test } from "vitest";
import {
  backtest,
  FixedWeights,
  StopLoss,
  sampleMarket,
  TakeProfit,
  TrailingStop,
  VolatilityTarget,
} from "../../src/index.js";
import { barsOf, fillsOf, ordersOn, runOn, scripted, strategyWith } from "../support/runs.js";

const flat = (price) => [price, price, price, price];

test.each([
  [0.5, [100, 101, 85, 99], 90],
  [0.5, [100, 125, 99, 99], 120],
  [-0.5, [100, 115, 99, 99], 110],
  [-0.5, [100, 101, 75, 99], 80],
])("a weight of %d on the bar %j is closed at %d", async (weight, bar, price) => {
  const stages = { portfolio: scripted({ A: weight }), risk: [new StopLoss(), new TakeProfit()] };
  const result = await runOn({ A: barsOf(flat(100), flat(100), bar, flat(50), flat(150)) }, stages);
  expect(fillsOf(result)).toEqual([
    ["A", 100 * weight, 100],
    ["A", -100 * weight, expect.closeTo(price, 9)],
  ]);
});

test("a stop follows the entry price and the size of a position that grows", async () => {
  const onBar = ordersOn({ 0: [{ symbol: "A", quantity: 10 }], 1: [{ symbol: "A", quantity: 10 }] });
  const result = await runOn(
    { A: barsOf(flat(100), flat(100), flat(140), [130, 130, 100, 100]) },
    { onBar, risk: [new StopLoss()] },
  );
  expect(fillsOf(result)[2]).toEqual(["A", -20, 108]);
});

test.each([
  ["StopLoss", StopLoss, 2],
  ["TrailingStop", TrailingStop, 3],
])("%s keeps a symbol out for its cooldown", async (_, Model, exitBar) => {
  const A = barsOf(flat(100), flat(100), ...Array(8).fill(flat(80)));
  const entersAgain = ({ account }) =>
    account.quantity("A") === 0 ? [{ symbol: "A", quantity: 5, takeProfit: 500 }] : [];
  for (const source of [
    { portfolio: new FixedWeights({ A: 1 }), rebalance: "daily" },
    { onBar: entersAgain },
  ]) {
    for (const cooldownBars of [0, 3]) {
      const { trades, dates } = await runOn({ A }, { ...source, risk: [new Model({ cooldownBars })] });
      expect(trades.map(({ date }) => dates.indexOf(date))).toEqual([1, exitBar, exitBar + 1 + cooldownBars]);
    }
  }
});

test("VolatilityTarget scales up within the leverage", async () => {
  const market = sampleMarket({ symbols: 4, years: 2 });
  const stages = () => ({
    portfolio: new FixedWeights({ SIM01: 0.5, SIM02: 0.5 }),
    risk: [new VolatilityTarget({ volatility: 0.9 })],
  });
  const { metrics, targets } = await backtest(strategyWith(stages), { market, leverage: 1.5 });
  expect(metrics.meanExposure).toBeCloseTo(1.5, 1);
  expect(Math.max(...targets.map(({ weights }) => weights.get("SIM01") + weights.get("SIM02")))).toBeCloseTo(
    1.5,
    9,
  );
});
