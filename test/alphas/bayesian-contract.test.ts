import { describe, expect, test } from "vitest";
import { marketFromArrays } from "../../src/data/from-arrays.js";
import {
  BayesianRegressionAlpha,
  BayesRuleAlpha,
  GaussianNaiveBayesAlpha,
  HmmRegimeAlpha,
  sampleMarket,
} from "../../src/index.js";
import { Random } from "../../src/math/random.js";
import { checkAlphaContract } from "../../src/testing.js";
import { closesFrom, sliceFor } from "../support/slices.js";

const ALPHAS = {
  HmmRegimeAlpha: () => new HmmRegimeAlpha(),
  "HmmRegimeAlpha with series and paths": () =>
    new HmmRegimeAlpha({
      series: ["VOLATILITY", { series: "RATE", changeBars: 21 }],
      confidence: "gain",
      paths: 50,
    }),
  "HmmRegimeAlpha with pairs": () =>
    new HmmRegimeAlpha({ pairs: true, paths: 50, windowBars: 200, schedule: "weekly" }),
  GaussianNaiveBayesAlpha: () => new GaussianNaiveBayesAlpha({ schedule: "daily" }),
  "GaussianNaiveBayesAlpha over a month": () => new GaussianNaiveBayesAlpha({ horizonBars: 21 }),
  BayesRuleAlpha: () => new BayesRuleAlpha(),
  BayesianRegressionAlpha: () =>
    new BayesianRegressionAlpha({ factors: ["momentum", "volatility", { series: "RATE" }] }),
};

const DAYS = 700;
const walk = (seed, size = 0.01) => {
  const random = new Random(seed);
  return closesFrom(Array.from({ length: DAYS - 1 }, () => size * random.normal()));
};
const AWKWARD = {
  "one symbol": { A: walk(1) },
  "only a constant price": { A: Array(DAYS).fill(3) },
  "a duplicate and a constant": { A: walk(1), B: walk(1), C: Array(DAYS).fill(3) },
  "a long halt, a listing and a delisting": {
    A: walk(1).fill(Number.NaN, 530, 660),
    B: walk(2).fill(Number.NaN, 0, 120),
    C: walk(3).slice(0, 600),
    D: walk(4),
  },
  "symbols that take turns": { A: walk(1).slice(0, 560), B: walk(2).fill(Number.NaN, 0, 130) },
  "a collapse": { A: walk(1).map((close, day) => (day < 600 ? close : close / 1e4)), B: walk(2, 0.2) },
};
const series = { VOLATILITY: Array(DAYS).fill(20), RATE: walk("rate") };

describe.each(Object.entries(ALPHAS))("%s", (_, create) => {
  test("passes the contract", () => checkAlphaContract(create));

  test.each(Object.entries(AWKWARD))("gives only finite numbers on %s", (_, prices) => {
    const market = marketFromArrays(prices, { series });
    const alpha = create();
    const output = [alpha.charts()];
    for (let index = 400; index < DAYS; index += 13)
      output.push(alpha.update(sliceFor(alpha, market, index)));
    const faults = [];
    JSON.stringify([output, alpha.charts()], (key, value) => {
      if (typeof value === "number" && !Number.isFinite(value)) faults.push(key);
      if (key === "stdev" && !(value > 0)) faults.push(key);
      return value;
    });
    expect(faults).toEqual([]);
  });
});

test.each([
  ["HmmRegimeAlpha", 2.5],
  ["GaussianNaiveBayesAlpha over a month", 1],
])("%s passes the contract on baskets", (name, years) =>
  checkAlphaContract(ALPHAS[name], { market: sampleMarket({ symbols: 45, years }) }),
);
