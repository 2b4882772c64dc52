import { describe, expect, test } from "vitest";
import { average, measureActive, PLAIN_TILT, runWith } from "../../bench/skill/measure.js";
import { alphaFrom, drawNoise, futureScores, noisyCopy } from "../../bench/skill/planted.js";
import { BlackLitterman, sampleMarket } from "../../src/index.js";
import { sum } from "../../src/math/statistics.js";
import { shareWeights } from "../../src/portfolio/calibration/joint-weights.js";
import { Skill } from "../../src/portfolio/calibration/skill.js";

describe("the probability of skill", () => {
  /** Bayes' rule by a fine sum over the log-normal prior, with the normal density written out. */
  function byQuadrature(trust, observations) {
    const likelihood = (coefficient) =>
      observations.reduce(
        (product, [payoff, information]) =>
          product * Math.exp(-((payoff - coefficient * information) ** 2) / (2 * information)),
        1,
      );
    const grid = Array.from({ length: 8001 }, (_, k) => (k - 4000) / 1000);
    const priors = grid.map((z) => Math.exp((-z * z) / 2));
    const coefficients = grid.map((z) => 0.06 * Math.exp(0.7 * z));
    const total = sum(priors);
    const masses = coefficients.map((coefficient, k) => (priors[k] / total) * likelihood(coefficient));
    return {
      probability: (trust * sum(masses)) / (trust * sum(masses) + (1 - trust) * likelihood(0)),
      coefficient: sum(masses.map((mass, k) => mass * coefficients[k])) / sum(masses),
    };
  }

  test.each([
    [0.25, []],
    [
      0.25,
      [
        [30, 400],
        [10, 300],
      ],
    ],
    [0.25, [[-20, 900]]],
    [0.8, [[5, 2000]]],
  ])("is Bayes' rule, from a trust of %d and payoffs %j", (trust, observations) => {
    const skill = new Skill(trust, 1260);
    for (const observation of observations) skill.observe(...observation);
    const expected = byQuadrature(trust, observations);
    expect(skill.estimate().probability).toBeCloseTo(expected.probability, 3);
    expect(skill.estimate().coefficient).toBeCloseTo(expected.coefficient, 3);
  });

  test("of a ratio of 0.3 is proved over decades, which a short memory could not do", () => {
    const skill = new Skill(0.25, 1260);
    const information = (0.3 / 0.03) ** 2;
    for (let year = 0; year < 120; year++) {
      skill.age(252);
      skill.observe(0.03 * information, information);
    }
    expect(skill.estimate().probability).toBeGreaterThan(0.85);
  });
});

test("copies share one weight, independent alphas keep theirs, and a weaker near-copy gets none", () => {
  const near = (values) => values.map((value) => expect.closeTo(value, 5));
  expect(shareWeights([1, 1, 1, 1], () => 1)).toEqual(near([0.25, 0.25, 0.25, 0.25]));
  expect(shareWeights([1, 0.3], () => 0)).toEqual(near([1, 1]));
  expect(shareWeights([1, 0.5], () => 0.9)).toEqual(near([1, 0]));
});

describe("a signal planted in 80 simulated stocks", () => {
  const market = sampleMarket({ symbols: 80, years: 8 });
  const options = { market, from: "2016-01-04", fractional: true };
  const future = futureScores(market);
  const good = (seed, name = "good", scale = 1) =>
    alphaFrom(market, name, noisyCopy(future, drawNoise(market, 0, seed), 0.12), scale);
  const noise = (k) => alphaFrom(market, `noise ${k}`, drawNoise(market, 0, "noise", k));
  const limited = () => new BlackLitterman({ maxTrackingError: 0.03 });
  const neutral = runWith([], limited(), options);
  const measure = async (alphas, portfolio = limited()) =>
    measureActive(await runWith(alphas, portfolio, options), await neutral);

  test("matches the plain tilt where stocks are much alike, at the tracking error that was asked for", async () => {
    const over = async (create) =>
      average(await Promise.all([1, 2, 3].map((seed) => measure([good(seed)], create()))));
    const [own, plain] = [await over(limited), await over(() => PLAIN_TILT)];
    expect(own.ratio).toBeGreaterThan(0.9 * plain.ratio);
    expect(own.trackingError / 0.03).toBeGreaterThan(0.8);
    expect(own.trackingError / 0.03).toBeLessThan(1.3);
  });

  test("earns the same in other units, as copies, and beside noise", async () => {
    const { gain } = await measure([good(1)]);
    const variants = [
      [good(1, "small", 0.02)],
      ["a", "b", "c"].map((name) => good(1, name)),
      [good(1), noise(1), noise(2)],
    ];
    for (const alphas of variants)
      expect(Math.abs((await measure(alphas)).gain / gain - 1)).toBeLessThan(0.1);
  });

  test("is found by the run's summary, whose returns add up to the gain before costs", async () => {
    const silent = { name: "silent", update: () => [] };
    const result = await runWith([good(1), noise(1), silent], limited(), options);
    const [skilled, random, quiet] = result.alphaSummaries;
    const { gain, extraCosts } = measureActive(result, await neutral);
    expect(Math.abs(skilled.rankIc - 0.11)).toBeLessThan(0.04);
    expect(Math.abs(random.rankIc)).toBeLessThan(0.04);
    expect(skilled.skillProbability).toBeGreaterThan(0.95);
    expect(random.meanSay).toBeLessThan(0.02);
    expect(quiet).toMatchObject({ views: 0, rankIc: null });
    expect(Math.abs(skilled.returnAdded + random.returnAdded - gain - extraCosts)).toBeLessThan(0.003);
  });

  test("is traded dollar-neutral and beta-neutral in one line", async () => {
    const { attributions, metrics } = await runWith(
      [good(1)],
      new BlackLitterman({ netExposure: 0, beta: 0 }),
      options,
    );
    for (const { weights, prior } of attributions) {
      expect(sum(weights)).toBeCloseTo(0, 9);
      expect(sum(weights.map((weight, i) => weight * prior[i]))).toBeCloseTo(0, 9);
    }
    expect(metrics.sharpe).toBeGreaterThan(1);
  });
});
