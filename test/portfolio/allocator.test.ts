import { describe, expect, it } from "vitest";
import { estimateCovariance } from "../../src/math/covariance/estimate-covariance.js";
import { FullCovariance } from "../../src/math/covariance/full-covariance.js";
import { dot, fromRows } from "../../src/math/linalg/matrix.js";
import { distance } from "../../src/math/optimise/weight-limits.js";
import { Random } from "../../src/math/random.js";
import { sum } from "../../src/math/statistics.js";
import { Allocator } from "../../src/portfolio/allocator.js";
import { Markowitz } from "../../src/portfolio/markowitz.js";
import { fixture } from "../support/files.js";
import { factorReturns, gap, randomCovariance } from "../support/matrices.js";

/** Asset i is `S<i>`, in sector A, B or C in turn. Any of `held` beyond the problem has left the universe. */
function allocate(options, problem, { held = [], costRate = 0.002, notes = [] } = {}) {
  const index = (symbol) => Number(symbol.slice(1));
  const context = {
    slice: { date: "2020-01-02", history: { sector: (symbol) => "ABC"[index(symbol) % 3] } },
    account: {
      symbols: held.map((_, i) => `S${i}`),
      weight: (symbol) => held[index(symbol)] ?? 0,
      quantity: () => 0,
      maxGross: 100,
      canBorrow: true,
      costRate,
    },
    halted: [],
    memberCount: problem.expectedReturns.length,
    barsPerYear: 252,
    holdingBars: 21,
    note: (text) => notes.push(text),
  };
  const allocator = options instanceof Allocator ? options : new Allocator(options);
  const symbols = Array.from(problem.expectedReturns, (_, i) => `S${i}`);
  return allocator.allocate(context, { symbols, marketWeights: () => market, ...problem }).weights;
}

const covariance = randomCovariance(new Random("allocator"), 5, 100);
const expectedReturns = Float64Array.of(0.3, 0.02, 0.05, 0.03, 0.04);
const problem = { covariance, expectedReturns };
const market = Float64Array.of(0.1, 0.4, 0.25, 0.2, 0.05);
const anchorOn = (risk, maxTrackingError = 0.05) => ({
  expectedReturns: risk.times(market).map((value) => 2.5 * value),
  weights: market,
  maxTrackingError,
});

describe("against cvxpy, with every kind of limit", () => {
  const { riskAversion, costRate, problems } = fixture("optimiser").cvxpy;
  function solve({ loadings, own, expected, held, options }) {
    const rows = loadings.map((x, i) => loadings.map((y, j) => dot(x, y) + (i === j ? own[i] : 0)));
    const moments = {
      covariance: new FullCovariance(fromRows(rows)),
      expectedReturns: Float64Array.from(expected),
    };
    return allocate({ ...options, riskAversion }, moments, { held, costRate });
  }

  it("finds the same weights", () => {
    const gaps = problems.filter(({ weights }) => weights).map((entry) => gap(solve(entry), entry.weights));
    expect(gaps.length).toBeGreaterThan(70);
    expect(Math.max(...gaps)).toBeLessThan(1e-6);
  });

  it("finds the same weights under limits by symbol, group, beta, exposure and tracking error", () => {
    const gaps = fixture("optimiser").relative.map(
      ({ loadings, own, expected, market, limit, options, weights }) => {
        const rows = loadings.map((x, i) => loadings.map((y, j) => dot(x, y) + (i === j ? own[i] : 0)));
        const risk = new FullCovariance(fromRows(rows));
        const caps = Float64Array.from(market);
        const prior = risk.times(caps).map((value) => riskAversion * value);
        const moments = {
          covariance: risk,
          expectedReturns: Float64Array.from(expected),
          marketWeights: () => caps,
          anchor: limit ? { expectedReturns: prior, weights: caps, maxTrackingError: limit } : undefined,
        };
        const attempt = () => allocate({ ...options, riskAversion, objective: "utility" }, moments);
        if (weights) return gap(attempt(), weights);
        expect(attempt).toThrow(/no portfolio keeps the limits/);
        return 0;
      },
    );
    expect(gaps.filter((value) => value > 0).length).toBeGreaterThan(40);
    expect(Math.max(...gaps)).toBeLessThan(2e-6);
  });

  it("refuses the same problems", () => {
    const infeasible = problems.filter(({ weights }) => !weights);
    expect(infeasible.length).toBeGreaterThan(3);
    for (const entry of infeasible) expect(() => solve(entry)).toThrow(/no portfolio keeps the limits/);
  });
});

describe("limits", () => {
  it.each([
    [{ maxWeight: 0.1 }, /On 2020-01-02 .* maxWeight 0.1 on 5 assets can invest only 0.5 /],
    [{ minWeight: 0.3 }, /netExposure 1 and minWeight 0.3 cannot hold together on 5 assets/],
    [{ sectorCaps: 0.3 }, /sectorCaps \(B 0.3\) and sectorCaps \(C 0.3\) cannot hold/],
    [
      { sectorCaps: { A: 0.1, B: 0.1 }, maxWeight: 0.5 },
      /maxWeight 0.5, sectorCaps \(A 0.1\) and sectorCaps \(B 0.1\)/,
    ],
    [{ sectorCaps: { A: 0.1 }, minWeight: 0.1 }, /: minWeight 0.1 and sectorCaps \(A 0.1\) cannot/],
    [
      { maxWeight: 0.25, maxTurnover: 0.1 },
      /maxWeight 0.25 takes a turnover of 0.150, and maxTurnover is 0.1/,
    ],
    [{ minWeight: 0.3, maxWeight: 0.2 }, /minWeight 0.3 is above maxWeight 0.2/],
    [{ maxGross: 0.8 }, /maxGross is 0.8: must be at least 1/],
  ])("that cannot hold are named: %j", (options, message) => {
    expect(() => allocate(options, problem, { held: [...market] })).toThrow(message);
  });

  it("on sectors ignore letter case, and say when a sector is not there", () => {
    const notes = [];
    const weights = allocate({ sectorCaps: { a: 0.2, Energy: 0.1 } }, problem, { notes });
    expect(weights[0] + weights[3]).toBeCloseTo(0.2, 12);
    expect(notes).toEqual([expect.stringContaining('"Energy"')]);
  });

  it.each([35, { S0: 35 }])("given as percentages are refused: %j", (maxWeight) => {
    expect(() => new Markowitz({ maxWeight })).toThrow(/write 35% as 0.35/);
  });

  it("may leave one portfolio", () => {
    expect(gap(allocate({ maxWeight: 0.2 }, problem), [0.2, 0.2, 0.2, 0.2, 0.2])).toBeLessThan(1e-15);
  });

  it("on trading spare the first purchase", () => {
    expect(allocate({ maxTurnover: 0.05, noTradeBand: true }, problem)).toEqual(allocate({}, problem));
  });

  it.each([
    [0.3, 0.3, 0],
    [0.05, 0.2, 1],
  ])("count a forced sale of 0.2 first: maxTurnover %d trades %d", (maxTurnover, turnover, noteCount) => {
    const [held, notes] = [[0, 0.2, 0.2, 0.2, 0.2, 0.2], []];
    const weights = allocate({ maxTurnover }, problem, { held, notes });
    expect((distance(weights, held) + 0.2) / 2).toBeCloseTo(turnover, 10);
    expect(notes).toHaveLength(noteCount);
  });

  it("leave a portfolio that is nearly right alone, inside the no-trade band", () => {
    const prior = { covariance, expectedReturns: anchorOn(covariance).expectedReturns };
    const held = [0.11, 0.39, 0.25, 0.2, 0.05];
    expect(gap(allocate({ noTradeBand: true }, prior, { held }), held)).toBeLessThan(1e-15);
    expect(gap(allocate({ noTradeBand: true }, prior, { held, costRate: 0 }), market)).toBeLessThan(1e-7);
  });
});

describe("an anchor", () => {
  it.each([{}, { maxWeight: 0.3, sectorCaps: 0.45 }])("caps the tracking error within %j", (options) => {
    const anchor = anchorOn(covariance, 0.02);
    const neutral = allocate(options, { covariance, expectedReturns: anchor.expectedReturns, anchor });
    const weights = allocate(options, { ...problem, anchor });
    const tilt = weights.map((weight, i) => weight - neutral[i]);
    expect(Math.sqrt(dot(tilt, covariance.times(tilt)))).toBeCloseTo(0.02, 9);
    expect(sum(weights)).toBeCloseTo(1, 12);
    expect(Math.max(...weights)).toBeLessThanOrEqual(options.maxWeight ?? 1);
    expect(weights[1] + weights[4]).toBeLessThanOrEqual((options.sectorCaps ?? 1) + 1e-12);
  });
});

describe("a singular covariance", () => {
  const returns = factorReturns(new Random("singular"), 5, 50);
  const cases = Object.entries({
    "a duplicate column": [returns[0], ...returns.slice(0, 4)],
    "a constant price": [new Float64Array(50), ...returns.slice(0, 4)],
    "only constant prices": returns.map(() => new Float64Array(50)),
    "5 assets and 3 returns": returns.map((window) => window.subarray(0, 3)),
  }).map(([name, windows]) => [name, estimateCovariance(windows, { method: "sample", scale: 252 })]);

  it.each(cases)("from %s gives finite weights", (_, singular) => {
    for (const objective of ["max-sharpe", "utility", "min-variance"]) {
      const weights = allocate({ objective }, { covariance: singular, expectedReturns });
      expect(sum(weights)).toBeCloseTo(1, 10);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
    }
  });

  it.each(cases)(
    "from %s gives the market with no views, and nearly that with a faint one",
    (_, singular) => {
      const anchor = anchorOn(singular);
      const given = (returns) => allocate({}, { covariance: singular, expectedReturns: returns, anchor });
      expect(given(anchor.expectedReturns)).toEqual(market);
      expect(
        gap(given(anchor.expectedReturns.map((value, i) => value + 1e-5 * singular.between(2, i))), market),
      ).toBeLessThan(1e-4);
    },
  );
});

it("falls back to minimum variance, and says so, where nothing beats the risk-free rate", () => {
  const notes = [];
  const weights = allocate(
    {},
    { covariance, expectedReturns: expectedReturns.map((value) => -value) },
    { notes },
  );
  expect(weights).toEqual(allocate({ objective: "min-variance" }, problem));
  expect(notes).toEqual([expect.stringContaining("minimum variance")]);
});

it("gives the same weights after other rebalances as when new", () => {
  const used = new Allocator({ maxWeight: 0.1 });
  for (const n of [40, 25, 60, 60]) {
    const random = new Random("rebalance", n);
    const risk = randomCovariance(random, n);
    const next = {
      covariance: risk,
      expectedReturns: Float64Array.from({ length: n }, () => random.uniform()),
    };
    expect(gap(allocate(used, next), allocate({ maxWeight: 0.1 }, next))).toBeLessThan(1e-12);
  }
});
