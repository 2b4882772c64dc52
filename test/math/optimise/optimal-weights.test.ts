import fc from "fast-check";
import quadprog from "quadprog";
import { describe, expect, it } from "vitest";
import { estimateCovariance } from "../../../src/math/covariance/estimate-covariance.js";
import { FullCovariance } from "../../../src/math/covariance/full-covariance.js";
import { estimateFactors } from "../../../src/math/covariance/principal-factors.js";
import { dot, toRows } from "../../../src/math/linalg/matrix.js";
import { maxSharpe, unconstrainedWeights } from "../../../src/math/optimise/mean-variance.js";
import { leastTradeWithin } from "../../../src/math/optimise/nearest.js";
import { optimalWeights } from "../../../src/math/optimise/optimal-weights.js";
import { distance } from "../../../src/math/optimise/weight-limits.js";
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

/** The limits in the optimiser's terms. */
function toLimits(n, { minWeight, maxWeight, maxGross, groups }, ...others) {
  const caps = groups.map(({ assets, cap }) => ({
    coefficients: new Float64Array(n).map((_, i) => Number(assets.includes(i))),
    limit: cap,
  }));
  const gross =
    maxGross < Infinity && minWeight < 0 ? [{ limit: maxGross, centre: new Float64Array(n) }] : [];
  return {
    low: new Float64Array(n).fill(minWeight),
    high: new Float64Array(n).fill(maxWeight),
    sums: [{ limit: 1, isExact: true }, ...gross, ...caps, ...others],
  };
}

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
      expect(
        gap(optimalWeights({ ...problem, limits: toLimits(n, limits) }), byQuadprog(problem)),
      ).toBeLessThan(1e-6);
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
      const nearest = leastTradeWithin(toLimits(n, limits), held);
      fc.pre(nearest !== undefined);
      const maxTraded = distance(nearest, held) + pick(1e-11, 0.1, 2 / n, Infinity);
      const turnover = maxTraded < Infinity ? [{ limit: maxTraded, centre: held }] : [];
      const problem = {
        covariance: estimateCovariance(returns, { method: pick("sample", "ledoit-wolf"), scale: 252 }),
        expectedReturns: Float64Array.from(returns, () => centre + spread * random.normal()),
        riskTolerance: pick("max-sharpe", 0.4, 0),
        limits: toLimits(n, limits, ...turnover),
        cost: pick(undefined, { centre: held, rate: 0.01 }),
      };

      const weights = optimalWeights(problem);
      expect(gap(optimalWeights(problem, anyWeights()) ?? [], weights ?? [])).toBeLessThan(1e-6);
      const inFull = { ...problem, covariance: new FullCovariance(problem.covariance.toMatrix()) };
      expect(gap(optimalWeights(inFull) ?? [], weights ?? [])).toBeLessThan(1e-6);
      if (!weights) {
        const costs = (problem.cost?.rate ?? 0) * distance(nearest, held);
        expect(dot(nearest, problem.expectedReturns) - costs).toBeLessThanOrEqual(1e-12);
        return;
      }
      expect(sum(weights)).toBeCloseTo(1, 9);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(limits.minWeight);
      expect(Math.max(...weights)).toBeLessThanOrEqual(limits.maxWeight);
      expect(sum(weights.map(Math.abs))).toBeLessThan(limits.maxGross + 1e-9);
      for (const { assets, cap } of limits.groups)
        expect(sum(assets.map((i) => weights[i]))).toBeLessThan(cap + 1e-9);
      expect(distance(weights, held)).toBeLessThan(maxTraded + 1e-9);
    });
  });

  it("finds by Newton's method on factors what the active set finds on the full matrix", () => {
    seeds(150, (seed) => {
      const random = new Random(seed);
      const pick = (...choices) => choices[random.integer(choices.length)];
      const n = 20 + random.integer(40);
      const { covariance } = estimateFactors(factorReturns(random, n, 120), { halfLifeBars: 63, scale: 252 });
      const centre = new Float64Array(n).fill(1 / n);
      const limits = {
        minWeight: pick(0, -0.05),
        maxWeight: pick(Infinity, 3 / n),
        maxGross: pick(Infinity, 1.3),
        groups: sectors(n, pick(0, 3), () => 0.4),
      };
      const problem = {
        covariance,
        expectedReturns: centre.map(() => 0.06 + 0.02 * random.normal()),
        riskTolerance: pick("max-sharpe", 0.4, 0),
        limits: toLimits(n, limits),
        cost: pick(undefined, { centre, rate: 0.005 }),
      };
      const tracking = pick(undefined, { centre, limit: 0.01 });
      const inFull = { ...problem, covariance: new FullCovariance(covariance.toMatrix()) };
      expect(
        gap(optimalWeights(problem, undefined, tracking), optimalWeights(inFull, undefined, tracking)),
      ).toBeLessThan(1e-6);
    });
  });
});

it.each([500, 5000])("invests idle cash among %i holdings with no more trading than that", (n) => {
  seeds(20, (seed) => {
    const random = new Random(seed);
    const held = new Float64Array(n).map(() => (random.uniform() < 0.9 ? 0 : (5 * random.uniform()) / n));
    held[0] = 0.4;
    const limits = toLimits(n, { minWeight: 0, maxWeight: 0.3, maxGross: Infinity, groups: [] });
    expect(distance(leastTradeWithin(limits, held), held)).toBeCloseTo(1 - sum(held) + 0.2, 10);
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
