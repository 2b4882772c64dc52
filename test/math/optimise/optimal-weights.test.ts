import fc from "fast-check";
import quadprog from "quadprog";
import { describe, expect, it } from "vitest";
import { estimateCovariance } from "../../../src/math/covariance/estimate-covariance.js";
import { FullCovariance } from "../../../src/math/covariance/full-covariance.js";
import { dot, toRows } from "../../../src/math/linalg/matrix.js";
import { maxSharpe, unconstrainedWeights } from "../../../src/math/optimise/mean-variance.js";
import { optimalWeights } from "../../../src/math/optimise/optimal-weights.js";
import { distance, nearestWithin } from "../../../src/math/optimise/weight-limits.js";
import { Random } from "../../../src/math/random.js";
import { sum } from "../../../src/math/statistics.js";
import { factorReturns, gap, randomCovariance } from "../../support/matrices.js";

const seeds = (numRuns, check) => fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns });
const sectors = (n, count, cap) =>
  Array.from({ length: count }, (_, group) => ({
    name: `${group}`,
    assets: [...Array(n).keys()].filter((i) => i % count === group),
    cap: cap(),
  }));

/** Maximum Sharpe as the least variance of y = scale × weights with μᵀy = 1. quadprog counts from 1. */
function byQuadprog({ covariance, expectedReturns, limits }) {
  const assets = [...expectedReturns.keys()];
  const rows = [
    [...expectedReturns],
    ...assets.map((i) => assets.map((j) => Number(i === j) - limits.minWeight)),
    ...assets.map((i) => assets.map((j) => limits.maxWeight - Number(i === j))),
    ...limits.groups.map((group) => assets.map((j) => group.cap - Number(group.assets.includes(j)))),
  ];
  const fromOne = (values) => [undefined, ...values];
  const { solution, message } = quadprog.solveQP(
    fromOne(toRows(covariance.toMatrix()).map(fromOne)),
    fromOne(assets.map(() => 0)),
    fromOne(assets.map((j) => fromOne(rows.map((row) => row[j])))),
    fromOne(rows.map((_, k) => Number(k === 0))),
    1,
  );
  expect(message).toBe("");
  return solution.slice(1).map((y) => y / sum(solution.slice(1)));
}

describe("optimalWeights", () => {
  it("matches quadprog, whether few or nearly all assets are held", () => {
    seeds(40, (seed) => {
      const random = new Random(seed);
      const n = 8 + random.integer(60);
      const covariance = randomCovariance(random, n);
      const noise = 10 ** (-1 - 3 * random.uniform());
      const expectedReturns = Float64Array.from(
        toRows(covariance.toMatrix()),
        (row) => (2.5 * sum(row)) / n + noise * random.normal(),
      );
      const groups = sectors(n, 4 * random.integer(2), () => 0.27);
      const limits = {
        minWeight: -0.01 * random.integer(2),
        maxWeight: (2 + 5 * random.uniform()) / n,
        maxGross: Infinity,
        groups,
      };
      const problem = { covariance, expectedReturns, limits, riskTolerance: "max-sharpe" };
      expect(gap(optimalWeights(problem), byQuadprog(problem))).toBeLessThan(1e-6);
    });
  });

  it("keeps the limits and ignores its guess, on singular matrices, ties and limits that just fit", () => {
    seeds(1500, (seed) => {
      const random = new Random(seed);
      const pick = (...choices) => choices[random.integer(choices.length)];
      const n = 1 + random.integer(14);
      const windows = factorReturns(random, n, pick(3, n + 2, 40));
      const returns = windows.map((window) =>
        pick(
          window,
          window,
          window,
          windows[0],
          window.map(() => 0),
        ),
      );
      const [centre, spread, count] = [pick(0.08, 0.08, -0.05), pick(0.1, 0.01, 0), pick(0, 0, 2, 3)];
      const limits = {
        minWeight: pick(0, 0, -0.1, -1, 0.5 / n),
        maxWeight: pick(Infinity, 2 / n, 1 / n, 0.5),
        maxGross: pick(Infinity, 1, 1.6),
        groups: sectors(n, count, () => pick(1 / count, 1.3 / count, 0, 1)),
      };
      const anyWeights = () => Float64Array.from(returns, () => pick(0, 1 / n, random.normal() / n));
      const held = anyWeights();
      const nearest = nearestWithin(limits, held);
      fc.pre(typeof nearest !== "string");
      const maxTraded = distance(nearest, held) + pick(0, 0.1, 2 / n, Infinity);
      const problem = {
        covariance: estimateCovariance(returns, { method: pick("sample", "ledoit-wolf"), scale: 252 }),
        expectedReturns: Float64Array.from(returns, () => centre + spread * random.normal()),
        riskTolerance: pick("max-sharpe", 0.4, 0),
        limits,
        trading: pick(undefined, { held, maxTraded, costRate: pick(0, 0.01) }),
      };

      const weights = optimalWeights(problem);
      expect(gap(optimalWeights(problem, anyWeights()) ?? [], weights ?? [])).toBeLessThan(1e-6);
      const inFull = { ...problem, covariance: new FullCovariance(problem.covariance.toMatrix()) };
      expect(gap(optimalWeights(inFull) ?? [], weights ?? [])).toBeLessThan(1e-6);
      if (!weights) {
        const costs = (problem.trading?.costRate ?? 0) * distance(nearest, held);
        expect(dot(nearest, problem.expectedReturns) - costs).toBeLessThanOrEqual(1e-12);
        return;
      }
      expect(sum(weights)).toBeCloseTo(1, 9);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(limits.minWeight);
      expect(Math.max(...weights)).toBeLessThanOrEqual(limits.maxWeight);
      expect(sum(weights.map(Math.abs))).toBeLessThan(limits.maxGross + 1e-9);
      for (const { assets, cap } of limits.groups)
        expect(sum(assets.map((i) => weights[i]))).toBeLessThan(cap + 1e-9);
      if (problem.trading) expect(distance(weights, held)).toBeLessThan(maxTraded + 1e-9);
    });
  });
});

describe("the plain functions", () => {
  const rows = (a, b, c, d) => [
    [a, b],
    [c, d],
  ];
  const input = { expectedReturns: [0.1, 0.05], covariance: rows(0.04, 0, 0, 0.04) };

  it("split a repeated asset evenly, or refuse it where there are no bounds", () => {
    const repeated = { expectedReturns: [0.1, 0.1], covariance: rows(0.04, 0.04, 0.04, 0.04) };
    expect(gap(maxSharpe(repeated), [0.5, 0.5])).toBeLessThan(1e-7);
    expect(() => unconstrainedWeights(repeated)).toThrow(/singular/);
  });

  it.each([
    [{ maxWeight: 0.4 }, /maxWeight 0.4 on 2 assets can invest only 0.8/],
    [{ expectedReturns: [-0.1, 0] }, /positive expected excess return/],
    [{ expectedReturns: [0.1] }, /expectedReturns: 1 given, but the covariance has 2/],
    [{ expectedReturns: [0.1, "0.2"] }, /entry 1 is "0.2"/],
    [{ covariance: [[0.04, 0]] }, /must be square/],
    [{ covariance: rows(0.04, 0.01, 0, 0.04) }, /must be symmetric/],
    [{ covariance: rows(0.04, 0.05, 0.05, 0.04) }, /positive semi-definite/],
    [{ maxweight: 0.6 }, /no option "maxweight"/],
  ])("refuse %j", (change, message) => {
    expect(() => maxSharpe({ ...input, ...change })).toThrow(message);
  });
});
