import { expect, test } from "vitest";
import { rankingProbability } from "../../../src/analytics/significance/cross-validation.js";
import { dieboldMariano } from "../../../src/analytics/significance/diebold-mariano.js";
import { fixture } from "../../support/files.js";

const { tests, rankings } = fixture("accuracy-tests");

test("the Diebold-Mariano test agrees with SciPy, and says nothing of equal forecasts", () => {
  for (const { losses, others, statistic, pValue } of tests) {
    expect(dieboldMariano(losses, others)).toEqual({
      statistic: expect.closeTo(statistic, 10),
      pValue: expect.closeTo(pValue, 10),
    });
  }
  expect(dieboldMariano([1, 2], [1, 2])).toEqual({ statistic: null, pValue: null });
});

test("the cross-validation of a ranking agrees with a brute-force one, ties included", () => {
  for (const { merits, probability } of rankings)
    expect(rankingProbability(merits)).toBeCloseTo(probability, 12);
});
