import { expect, test } from "vitest";
import { jarqueBera, ljungBox } from "../../src/learn/sample-tests.js";
import { fixture } from "../support/files.js";

const near = (statistic, pValue) => ({
  statistic: expect.closeTo(statistic, 9),
  pValue: expect.closeTo(pValue, 12),
});

test.each(fixture("sample-tests"))("matches SciPy and statsmodels on $name values", (expected) => {
  expect(jarqueBera(expected.values)).toEqual(near(...expected.jarqueBera));
  for (const [lags, ...result] of expected.ljungBox)
    expect(ljungBox(expected.values, lags)).toEqual(near(...result));
});

test("constant values pass neither test", () => {
  const values = Array(30).fill(0.1);
  expect(jarqueBera(values).pValue).toBeNaN();
  expect(ljungBox(values, 3).pValue).toBeNaN();
});

test("refuses more lags than the values allow", () => {
  expect(() => ljungBox([1, 2, 3], 3)).toThrow("lags is 3: must be less than the 3 values");
});
