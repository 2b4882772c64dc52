import { expect, test } from "vitest";
import { EqualWeight, FixedWeights, InsightWeighting, Markowitz } from "../../src/index.js";
import { alphaOf, runOn } from "../support/runs.js";

const prices = { A: [1, 1], B: [1, 1], C: [1, 1], LATE: [Number.NaN, 1] };
const weightsOf = async (portfolio, insights = []) =>
  Object.fromEntries(
    (await runOn(prices, { portfolio, alphas: [alphaOf(() => insights)] })).targets[0].weights,
  );

test("InsightWeighting signs each weight, and scales down only a gross above 1", async () => {
  const insights = (weight) => [
    { symbol: "A", score: 0.1, weight },
    { symbol: "B", expectedReturn: -0.1, horizonBars: 5, weight },
    { symbol: "C", score: 0, weight },
  ];
  expect(await weightsOf(new InsightWeighting(), insights(0.2))).toEqual({ A: 0.2, B: -0.2 });
  expect(await weightsOf(new InsightWeighting(), insights(2))).toEqual({ A: 0.5, B: -0.5 });
  expect(await weightsOf(new InsightWeighting({ longOnly: true }), insights(0.2))).toEqual({ A: 0.2 });
});

test("InsightWeighting trades both legs of a pair, or neither", async () => {
  const insights = [
    { symbol: "A", versus: "B", score: 1, weight: 0.3 },
    { symbol: "C", versus: "LATE", score: 1, weight: 0.3 },
  ];
  expect(await weightsOf(new InsightWeighting(), insights)).toEqual({ A: 0.3, B: -0.3 });
});

test("FixedWeights keeps cash for a symbol not yet listed, and refuses percentages and typos", async () => {
  expect(await weightsOf(new FixedWeights({ A: 0.6, LATE: 0.4 }))).toEqual({ A: 0.6 });
  expect(() => new FixedWeights({ A: 60, B: 40 })).toThrow(/Write 60% as 0.6/);
  await expect(weightsOf(new FixedWeights({ AA: 1 }))).rejects.toThrow(/AA, which is not in the data/);
});

test("a holding with no bar on the day of a rebalance is kept, and the others share the rest", async () => {
  const gapped = { A: [10, 10, Number.NaN, 10, 10], B: [10, 10, 20, 20, 20], C: [10, 10, 10, 10, 10] };
  const result = await runOn(
    gapped,
    { portfolio: new EqualWeight(), rebalance: 2 },
    { cash: 3000, to: "2020-01-06" },
  );
  expect(Object.fromEntries(result.targets[1].weights)).toEqual({ A: 0.25, B: 0.375, C: 0.375 });
  expect(result.trades.slice(3).map(({ symbol, quantity }) => [symbol, quantity])).toEqual([
    ["B", -25],
    ["C", 50],
  ]);
});

test("a target outside the run's symbols is refused", async () => {
  await expect(
    runOn(prices, { portfolio: new FixedWeights({ A: 0.5, B: 0.5 }) }, { symbols: ["A"] }),
  ).rejects.toThrow(/B has a target but is not among/);
});

test("while too few symbols are ready for maxWeight the rest is cash, and a cap that can never work is refused", async () => {
  const late = { A: [1, 2, 3, 2, 3], B: [2, 1, 3, 4, 3], C: [Number.NaN, Number.NaN, 1, 2, 3] };
  const run = (maxWeight) => runOn(late, { portfolio: new Markowitz({ maxWeight, windowBars: 2 }) });
  const { targets, notes } = await run(0.35);
  expect(Object.fromEntries(targets[0].weights)).toEqual({ A: 0.35, B: 0.35 });
  expect(notes[0]).toMatch(/too few symbols/);
  await expect(run(0.3)).rejects.toThrow(/maxWeight 0.3/);
});
