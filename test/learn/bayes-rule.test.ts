import { expect, test } from "vitest";
import { bayesRule, betaPosterior } from "../../src/learn/bayes-rule.js";

test("total probability and its reverse", () => {
  expect(bayesRule({ marketUp: 0.54, upGivenUp: 0.82, upGivenDown: 0.45 })).toEqual({
    stockUp: expect.closeTo(0.6498, 12),
    marketUpGivenStockUp: expect.closeTo(0.6814, 4),
  });
});

test("a stock that never rises says nothing of the market", () => {
  expect(bayesRule({ marketUp: 0.54, upGivenUp: 0, upGivenDown: 0 }).marketUpGivenStockUp).toBe(0.54);
});

test("refuses a percentage", () => {
  expect(() => bayesRule({ marketUp: 54, upGivenUp: 0.8, upGivenDown: 0.4 })).toThrow("marketUp is 54");
});

test("7 successes and 1 failure on a uniform prior give Beta(8, 2)", () => {
  expect(betaPosterior(7, 1, 1)).toEqual({ mean: 0.8, variance: expect.closeTo(16 / 1100, 15) });
});
