import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compoundedMoments, stepStates } from "../../../src/learn/hmm/forecast.js";
import { filterStates, fitHmm, maximiseHmm, smoothStates } from "../../../src/learn/hmm/hmm.js";
import { HmmPaths } from "../../../src/learn/hmm/paths.js";
import { assignByVolatility, orderByVolatility } from "../../../src/learn/hmm/states.js";
import { fromRows, row, toRows, zeros } from "../../../src/math/linalg/matrix.js";
import { Random } from "../../../src/math/random.js";
import { deviation, mean, sampleCovariance, sum } from "../../../src/math/statistics.js";
import { fixture } from "../../support/files.js";

const reference = fixture("hmm");
const observations = fromRows(reference.observations);
const modelOf = ({ start, transitions, means, covariances }) => ({
  start,
  transitions: fromRows(transitions),
  means: fromRows(means),
  covariances: covariances.map(fromRows),
});
const initial = modelOf(reference.initial);
const NO_PRIOR = { transitions: 0, stays: 0, observations: 0, varianceFloor: 0 };
const WEAK_PRIOR = { transitions: 1, stays: 0, observations: 5, varianceFloor: 1e-8 };
const near = (values, digits) => values.flat(2).map((value) => expect.closeTo(value, digits));
const everyTenth = (matrix) =>
  toRows(matrix).flatMap((values) => values.filter((_, step) => step % 10 === 0));

describe("against hmmlearn", () => {
  test("the likelihood, and the smoothed and filtered probabilities", () => {
    const fit = smoothStates(initial, observations);
    expect(fit.logLikelihood).toBeCloseTo(reference.logLikelihood, 8);
    expect(everyTenth(fit.probabilities)).toEqual(near(reference.smoothed, 10));
    expect(everyTenth(filterStates(initial, observations))).toEqual(near(reference.filtered, 10));
  });

  test.each([
    ["afterOneStep", 1, NO_PRIOR],
    ["afterTenSteps", 10, NO_PRIOR],
    ["afterTenStepsWithPrior", 10, reference.prior],
  ])("the model %s", (name, steps, prior) => {
    const expected = reference[name];
    const guess = smoothStates(initial, observations);
    const { model, logLikelihood } = fitHmm(observations, guess, { prior, steps, tolerance: 0 });
    expect(logLikelihood).toBeCloseTo(expected.logLikelihood, 7);
    expect(model.start).toEqual(near(expected.start, 9));
    expect([...model.transitions.data]).toEqual(near(expected.transitions, 9));
    expect([...model.means.data]).toEqual(near(expected.means, 11));
    expect(model.covariances.flatMap(({ data }) => [...data])).toEqual(near(expected.covariances, 12));
  });
});

test("an empty state takes the moments of all the observations", () => {
  const probabilities = zeros(2, observations.columns);
  row(probabilities, 0).fill(1);
  const model = maximiseHmm(observations, { probabilities, transitionCounts: zeros(2, 2) }, WEAK_PRIOR);
  expect([...row(model.means, 1)]).toEqual(near(reference.observations.map(mean), 12));
  expect([...model.covariances[1].data]).toEqual(near([...model.covariances[0].data], 12));
  expect(smoothStates(model, observations).logLikelihood).toBeGreaterThan(0);
});

test("any shape, with repeated, constant and wild features, gives probabilities that sum to 1", () => {
  const size = (max) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(size(9), size(70), size(5), fc.nat(), (features, steps, states, seed) => {
      const random = new Random(seed);
      const rows = Array.from({ length: features }, () =>
        Array.from({ length: steps }, () => (0.01 * random.normal()) / random.uniform() ** 2),
      );
      const data = fromRows([...rows, rows[0], rows[0].map(() => 3)]);
      const guess = assignByVolatility(data, features, states);
      const fit = fitHmm(data, guess, { prior: WEAK_PRIOR, steps: 4, tolerance: 0 });
      expect(Number.isFinite(fit.logLikelihood)).toBe(true);
      expect(sum(fit.probabilities.data)).toBeCloseTo(steps, 8);
      expect(sum(fit.transitionCounts.data)).toBeCloseTo(steps - 1, 8);
    }),
  );
});

test("ordering by volatility gives the same model however the states were numbered", () => {
  const { start, transitions, means, covariances } = reference.initial;
  const turn = (items) => [items[1], items[2], items[0]];
  const turned = modelOf({
    start: turn(start),
    transitions: turn(transitions).map(turn),
    means: turn(means),
    covariances: turn(covariances),
  });
  const ordered = orderByVolatility(smoothStates(turned, observations), 5);
  const expected = smoothStates(initial, observations);
  expect(ordered.model).toEqual(initial);
  expect([...ordered.probabilities.data]).toEqual(near([...expected.probabilities.data], 10));
  expect([...ordered.transitionCounts.data]).toEqual(near([...expected.transitionCounts.data], 9));
});

describe("forecasts", () => {
  const today = [0.1, 0.2, 0.7];
  const first = {
    means: reference.initial.means.map((values) => values[0]),
    variances: reference.initial.covariances.map((values) => values[0][0]),
  };

  test("the exact moments are those of every sequence of states, added up", () => {
    const moment = (power, state, left) =>
      left === 0
        ? 1
        : sum(
            reference.initial.transitions[state].map(
              (chance, next) =>
                chance *
                Math.exp(power * first.means[next] + (power ** 2 * first.variances[next]) / 2) *
                moment(power, next, left - 1),
            ),
          );
    const [growth, square] = [1, 2].map((power) => sum(today.map((p, state) => p * moment(power, state, 5))));
    expect(compoundedMoments(today, initial.transitions, first, 5)).toEqual({
      mean: expect.closeTo(growth - 1, 12),
      deviation: expect.closeTo(Math.sqrt(square - growth ** 2), 12),
    });
  });

  test.each([[[30]], [[1, 9, 20]]])("paths advanced by %j have those moments", (strides) => {
    const count = 40_000;
    const paths = new HmmPaths(
      { ...initial, start: stepStates(today, initial.transitions) },
      count,
      new Random(1),
    );
    for (const stride of strides) paths.advance(stride);
    const outcomes = row(paths.totals, 0).map(Math.expm1);
    const exact = compoundedMoments(today, initial.transitions, first, 30);
    expect(Math.abs(mean(outcomes) - exact.mean)).toBeLessThan((4 * exact.deviation) / Math.sqrt(count));
    expect(deviation(outcomes) / exact.deviation).toBeCloseTo(1, 1.5);
  });

  test("paths keep to a state that cannot be left, and have its correlation", () => {
    const stuck = {
      ...initial,
      start: [0, 1, 0],
      transitions: fromRows([
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ]),
    };
    const { totals } = new HmmPaths(stuck, 40_000, new Random(2)).advance(10);
    const expected = 10 * reference.initial.covariances[1][1][4];
    expect(sampleCovariance(row(totals, 1), row(totals, 4)) / expected).toBeCloseTo(1, 1);
  });
});
