import { describe, expect, it } from "vitest";
import { estimateCovariance } from "../../../src/math/covariance/estimate-covariance.js";
import { FactorCovariance } from "../../../src/math/covariance/factor-covariance.js";
import { dot, toRows } from "../../../src/math/linalg/matrix.js";
import { covarianceOf, maxSharpe } from "../../../src/math/optimise/mean-variance.js";
import { Random } from "../../../src/math/random.js";
import { fixture } from "../../support/files.js";
import { factorReturns, gap } from "../../support/matrices.js";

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

it("checks a covariance again once it has been changed", () => {
  const covariance = covarianceOf({ returns: factorReturns(new Random("changed"), 3, 20) });
  const solve = () => maxSharpe({ expectedReturns: [0.1, 0.1, 0.1], covariance });
  expect(solve()).toHaveLength(3);
  covariance[0][1] = 1;
  covariance[1][0] = 1;
  expect(solve).toThrow("positive semi-definite");
});

describe.each([
  [41, 9],
  [261, 30],
])("the Ledoit-Wolf covariance of %i assets on %i days", (assets, bars) => {
  const random = new Random("factors", assets);
  const returns = factorReturns(random, assets, bars);
  const covariance = estimateCovariance(returns, { scale: 252 });
  const rows = covarianceOf({ returns, scale: 252 });
  const each = returns.map((_, i) => i);
  const pair = (long, short) => ({ assets: [long, short], weights: [1, -0.5] });

  it("is kept as factors, and has the entries of the full one", () => {
    expect(covariance).toBeInstanceOf(FactorCovariance);
    expect(gap(covariance.toMatrix().data, rows)).toBeLessThan(1e-14);
    expect(
      gap(
        each.map((j) => covariance.between(3, j)),
        rows[3],
      ),
    ).toBeLessThan(1e-14);
  });

  it.each([
    ["each asset", each.map((i) => ({ assets: [i], weights: [1] }))],
    ["most assets", each.slice(3).map((i) => ({ assets: [i], weights: [2] }))],
    ["a few pairs", [pair(0, 1), pair(1, 2), pair(5, 0)]],
    ["each against one of two", each.slice(2).map((i) => pair(i, i % 2))],
    ["each against the next", each.slice(1).map((i) => pair(i, i - 1))],
  ])("multiplies, solves and sums correlations for %s", (_, portfolios) => {
    const spread = (p, row) =>
      dot(
        p.weights,
        p.assets.map((i) => row[i]),
      );
    const halves = portfolios.map((p) => rows.map((row) => spread(p, row)));
    const extra = Float64Array.from(portfolios, () => 0.01 * random.uniform() + 0.001);
    const expected = halves.map((half, k) =>
      portfolios.map((q, l) => spread(q, half) + (k === l ? extra[k] : 0)),
    );
    const x = Float64Array.from(portfolios, () => random.normal());
    const b = Float64Array.from(expected, (row) => dot(row, x));
    const squares = expected.flatMap((row, k) =>
      row.map((entry, l) => entry ** 2 / expected[k][k] / expected[l][l]),
    );

    const actual = covariance.project(portfolios).plus(extra);
    expect(gap(toRows(actual.toMatrix()), expected)).toBeLessThan(1e-13);
    expect(gap(actual.times(x), b)).toBeLessThan(1e-11);
    expect(gap(actual.factorise().solve(b), x)).toBeLessThan(1e-10);
    expect(actual.squaredCorrelations() / squares.reduce((total, square) => total + square)).toBeCloseTo(
      1,
      11,
    );
  });

  it("finds that a repeated portfolio depends on the first", () => {
    const portfolios = [...each, 4].map((i) => ({ assets: [i], weights: [1] }));
    expect(covariance.project(portfolios).factorise(1e-10).dependentRows).toEqual([assets]);
  });
});
