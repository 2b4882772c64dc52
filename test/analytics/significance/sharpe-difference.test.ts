import { expect, test } from "vitest";
import { performanceOf } from "../../../src/analytics/metrics.js";
import { resampledSharpes } from "../../../src/analytics/significance/bootstrap.js";
import { sharpeDifferences } from "../../../src/analytics/significance/sharpe-difference.js";
import { compare, EqualWeight, marketFromArrays, Random } from "../../../src/index.js";
import { deviation } from "../../../src/math/statistics.js";
import { formatComparison } from "../../../src/report/comparison-table.js";
import { comparisonFigures } from "../../../src/report/summary.js";
import { strategyWith } from "../../support/runs.js";
import { Momentum, randomCloses } from "../../support/searches.js";

/** A strategy and a baseline on one market with clustered volatility. `edge` is the strategy's extra daily return. */
function differenceOf(days, edge, seed) {
  const random = new Random("pair", seed);
  const curves = [[1], [1]];
  for (let day = 0, variance = 1; day < days; day++) {
    const [shock, scale] = [random.normal(), Math.sqrt(variance)];
    variance = 0.03 + variance * (0.88 + 0.09 * shock ** 2);
    curves.forEach((curve, i) => {
      const move = 0.0003 + scale * (0.01 * shock + 0.005 * random.normal()) + (i === 0 ? edge : 0);
      curve.push(curve[day] * (1 + move));
    });
  }
  const riskFreeRates = new Float64Array(days + 1);
  const portfolios = curves.map((equity, i) => ({
    name: ["mine", "theirs"][i],
    isBaseline: i === 1,
    unitValue: equity,
    metrics: performanceOf(equity, riskFreeRates, 252),
  }));
  return sharpeDifferences(
    portfolios,
    { riskFreeRates, barsPerYear: 252, seed },
    { firstIndex: 0, lastIndex: days },
  )[0];
}

test.each([126, 504])("without skill, the interval of %i days covers zero 93 to 97 times in 100", (days) => {
  const differences = Array.from({ length: 2000 }, (_, seed) => differenceOf(days, 0, seed));
  const covered = differences.filter(({ lower, upper }) => lower <= 0 && upper >= 0).length / 20;
  expect(covered).toBeGreaterThanOrEqual(93);
  expect(covered).toBeLessThanOrEqual(97);
});

test("a real edge, either way, is found and put in words", () => {
  expect(differenceOf(1260, 0.001, 1)).toMatchObject({
    verdict: "better",
    words: expect.stringMatching(/^Better than theirs/),
  });
  expect(differenceOf(1260, -0.001, 1).verdict).toBe("worse");
  expect(differenceOf(59, 0.01, 1)).toBeUndefined();
});

test("blocks keep the extra uncertainty of autocorrelated returns", () => {
  const random = new Random("autocorrelated");
  let value = 0;
  const returns = Float64Array.from({ length: 8000 }, () => (value = 0.5 * value + random.normal()));
  const [sharpes] = resampledSharpes([returns], 20, 2000, random);
  // The standard error of an AR(1) mean, over the deviation, is √((1 + ρ) ÷ (1 − ρ) ÷ n).
  expect(deviation(sharpes) / Math.sqrt(3 / 8000)).toBeCloseTo(1, 0.7);
});

const market = marketFromArrays(randomCloses(5, 600));

test("every comparison has seeded intervals, in the strategy's entry of the JSON and in the table", async () => {
  const comparison = await compare(Momentum, { market });
  const [strategy, equalWeight] = comparisonFigures(comparison).portfolios;
  expect(strategy.significance.map(({ baseline }) => baseline)).toEqual(["equal-weight", "markowitz"]);
  expect(strategy.significance[0].difference).toBe(strategy.sharpe - equalWeight.sharpe);
  expect(equalWeight.significance).toBeUndefined();
  expect(formatComparison(comparison)).toContain(strategy.significance[0].words);
  expect((await compare(Momentum, { market })).significance).toEqual(comparison.significance);
  expect((await compare(Momentum, { market, seed: 1 })).significance).not.toEqual(comparison.significance);
});

test("a strategy that is its own baseline is neither better nor worse", async () => {
  const { significance } = await compare(strategyWith({ portfolio: new EqualWeight() }), { market });
  expect(significance[0]).toMatchObject({ difference: 0, lower: 0, upper: 0, verdict: "unclear" });
});
