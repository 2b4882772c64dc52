import { describe, expect, it } from "vitest";
import { covarianceOf } from "../../src/math/mean-variance.js";
import { fixture } from "../support/files.js";
import { gap } from "../support/matrices.js";

describe("covarianceOf", () => {
  it.each(["ledoit-wolf", "sample", "exponential"])("matches scikit-learn or numpy: %s", (method) => {
    for (const { returns, [method]: expected } of fixture("optimiser").covariances) {
      const annual = expected.flat().map((entry) => 252 * entry);
      expect(gap(covarianceOf({ returns, method, halfLifeBars: 10, scale: 252 }), annual)).toBeLessThan(
        1e-15,
      );
    }
  });

  it("handles one asset, and prices that never move", () => {
    expect(covarianceOf({ returns: [[0.1, -0.1]] })[0][0]).toBeCloseTo(0.01, 15);
    expect(covarianceOf({ returns: [new Float64Array(3), new Float64Array(3)] }).flat()).toEqual([
      0, 0, 0, 0,
    ]);
  });

  it.each([
    [[[0.1]], /at least 2 returns/],
    [[[0.1, 0.2], [0.1]], /row 1 has 1 entries/],
    [[[0.1, Number.NaN]], /row 0 must hold finite numbers, but entry 1 is NaN/],
  ])("refuses %j", (returns, message) => {
    expect(() => covarianceOf({ returns })).toThrow(message);
  });
});
