import { expect, test } from "vitest";
import { BayesRuleAlpha } from "../../src/alphas/bayes-rule.js";
import { marketFromArrays } from "../../src/data/from-arrays.js";
import { closesFrom, updateAt } from "../support/slices.js";

const moves = (rises, falls) => [...Array(rises).fill(0.01), ...Array(falls).fill(-0.01)];
// With the uniform prior, 40 of 48 is 0.82 and 17 of 38 is 0.45.
const market = marketFromArrays({
  A: closesFrom([...moves(40, 8), ...moves(17, 21)]),
  INDEX: closesFrom(moves(48, 38)),
});
const daily = { horizonBars: 1, windowBars: 86, market: "INDEX" };

test.each([0.54, () => 0.54])("it combines what it learnt with a given P(market up)", (marketUp) => {
  const alpha = new BayesRuleAlpha({ ...daily, marketUp });
  const [insight] = updateAt(alpha, market);
  expect(insight).toMatchObject({ symbol: "A", score: expect.closeTo(2 * 0.6498 - 1, 12), horizonBars: 1 });
  expect(alpha.charts()[0].values[0]).toEqual([0.82, 0.45, 0.6498, 0.6814].map((p) => expect.closeTo(p, 4)));
});

test("it learns P(market up) where none is given", () => {
  const [{ score }] = updateAt(new BayesRuleAlpha(daily), market);
  expect(score).toBeCloseTo(2 * ((49 / 88) * 0.82 + (39 / 88) * 0.45) - 1, 12);
});

test("overlapping spans count for no more than separate ones", () => {
  const alpha = new BayesRuleAlpha({ horizonBars: 10, windowBars: 89, marketUp: 1 });
  const [{ score }] = updateAt(alpha, marketFromArrays({ A: closesFrom(moves(89, 0)) }));
  expect(score).toBeCloseTo(2 * (9 / 10) - 1, 12);
});

test("a price that stands still gets no opinion", () => {
  const [insight] = updateAt(
    new BayesRuleAlpha({ windowBars: 50 }),
    marketFromArrays({ A: Array(60).fill(7) }),
  );
  expect(insight).toMatchObject({ score: 0, confidence: 0 });
});

test("it names a probability that is out of range, and a market that is missing", () => {
  expect(() => new BayesRuleAlpha({ marketUp: 54 })).toThrow("marketUp is 54");
  expect(() => updateAt(new BayesRuleAlpha({ ...daily, marketUp: () => 54 }), market)).toThrow(
    "marketUp is 54",
  );
  expect(() => updateAt(new BayesRuleAlpha({ ...daily, market: "SPY" }), market)).toThrow(
    /market is "SPY", which has no prices by .* cannot be a series/,
  );
});
