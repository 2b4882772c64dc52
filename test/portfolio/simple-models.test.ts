import { expect, test } from "vitest";
import { FixedWeights, InsightWeighting } from "../../src/index.js";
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
