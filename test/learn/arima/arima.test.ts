import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { arimaPredictor, fitArima } from "../../../src/learn/arima/arima.js";
import { ArimaForecaster } from "../../../src/learn/arima/arima-forecaster.js";
import { ArmaFilter } from "../../../src/learn/arima/arma-filter.js";
import { fitAutoArima, kpss } from "../../../src/learn/arima/auto-order.js";
import { withPackedSeries } from "../../../src/learn/arima/packed-series.js";
import { realisedTargets } from "../../../src/learn/forecaster.js";
import { fromRows } from "../../../src/math/linalg/matrix.js";
import { Random } from "../../../src/math/random.js";
import { fixture } from "../../support/files.js";

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function autoregression(coefficients, length, seed) {
  const random = new Random(seed);
  const values = new Float64Array(length);
  for (let t = 0; t < length; t++) {
    values[t] = coefficients.reduce(
      (total, c, lag) => total + c * (values[t - 1 - lag] ?? 0),
      random.normal(),
    );
  }
  return values;
}

describe.each(fixture("arima"))("$order beside statsmodels", (reference) => {
  const values = Float64Array.from(reference.values);
  const model = fitArima([values.subarray(0, 200)], reference.order);
  const predict = arimaPredictor(model, 200);

  test("parameters and likelihood", () => {
    expect([...model.ar, ...model.ma, model.mean, model.variance]).toEqual(near(reference.parameters, 3));
    expect(model.logLikelihood).toBeCloseTo(reference.logLikelihood, 3);
  });

  test("forecasts, also of new data under the fitted coefficients", () => {
    expect([...predict(values.subarray(0, 200), 5)]).toEqual(near(reference.forecast, 2));
    expect([...predict(values.subarray(-16), 5)]).toEqual(near(reference.laterForecast, 2));
  });

  test("KPSS", () => expect(kpss(values)).toBeCloseTo(reference.kpss, 9));
});

test("pooled series are independent: a copy doubles the log likelihood and moves no coefficient", () => {
  const values = autoregression([0.6], 150, 1);
  const [one, two] = [[values], [values, values]].map((series) => fitArima(series, { p: 1, d: 0, q: 1 }));
  expect([...two.ar, ...two.ma, two.logLikelihood]).toEqual(
    near([...one.ar, ...one.ma, 2 * one.logLikelihood], 5),
  );
});

test.each([
  [[], { p: 0, d: 0, q: 0 }],
  [[0.5, -0.4], { p: 2, d: 0, q: 0 }],
  [[1.5, -0.5], { p: 1, d: 1, q: 0 }],
])("the automatic order of the autoregression %j", (coefficients, order) => {
  const series = [1, 2, 3].map((seed) => autoregression(coefficients, 600, seed));
  const { ar, d, ma } = fitAutoArima(series, { p: 2, d: 2, q: 2 });
  expect({ p: ar.length, d, q: ma.length }).toEqual(order);
});

test("forecasts are finite for constant, alternating, trending and arbitrary series", () => {
  const shaped = [() => 3, (t) => t % 2, (t) => t, (t) => t * t, (t) => Number(t === 20)];
  const series = fc.oneof(
    fc.constantFrom(...shaped.map((shape) => Array.from({ length: 40 }, (_, t) => shape(t)))),
    fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 16, maxLength: 40 }),
  );
  fc.assert(
    fc.property(series, fc.record({ p: fc.nat(2), d: fc.nat(2), q: fc.nat(2) }), (numbers, order) => {
      const values = Float64Array.from(numbers);
      return arimaPredictor(fitArima([values], order), 40)(values, 5).every(Number.isFinite);
    }),
    { numRuns: 200 },
  );
});

test("the forecaster gives each column's mean or last value over the horizon", () => {
  const second = autoregression([-0.8], 3000, 3);
  const series = [fromRows(Array.from(autoregression([0.5], 3000, 2), (value, t) => [value, second[t]]))];
  const targets = [
    { column: 1, kind: "last" },
    { column: 0, kind: "mean" },
  ];
  const problem = { series, targets, horizon: 2 };
  const train = Array.from({ length: 2800 }, (_, i) => ({ series: 0, row: 63 + i }));
  const validation = [{ series: 0, row: 2900 }];
  const forecaster = new ArimaForecaster({ order: "auto" });
  const models = forecaster.fit({ ...problem, train, validation, seed: 0 });
  const at = (row, column) => series[0].data[2 * row + column];
  expect([...forecaster.predict(models, problem, validation).data]).toEqual(
    near([0.64 * at(2900, 1), 0.375 * at(2900, 0)], 1),
  );
  expect([...realisedTargets(problem, validation).data]).toEqual([
    at(2902, 1),
    (at(2901, 0) + at(2902, 0)) / 2,
  ]);
});

test("refuses bad input by name", () => {
  expect(() => new ArimaForecaster({ order: [1, 0, 1] })).toThrow(/order.*"auto" or \{ p, d, q \}/);
  expect(() => fitArima([Float64Array.of(1, 2, 4)], { p: 2, d: 0, q: 1 })).toThrow(/3 values/);
  expect(() => fitArima([Float64Array.of(1, 2, Number.NaN)], { p: 0, d: 0, q: 0 })).toThrow(/finite/);
});

test("series of any lengths, filtered together, give the sum of what each gives alone", () => {
  const coefficients = fc.array(
    fc.integer({ min: -20, max: 20 }).map((n) => n / 100),
    { maxLength: 4 },
  );
  const lengths = fc.array(fc.nat(90), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(coefficients, coefficients, lengths, (ar, ma, counts) => {
      const series = counts.map((length, seed) => autoregression([0.4], length, seed));
      const filter = new ArmaFilter({ ar, ma }, 90);
      const squares = (some) => withPackedSeries(some, (packed) => filter.run(packed, 0.1));
      expect(squares(series)).toBe(series.reduce((total, values) => total + squares([values]), 0));
    }),
  );
});

test("a forecast is the model's own, whichever origins are asked for with it", () => {
  const series = [4, 5].map((seed) =>
    fromRows(Array.from(autoregression([0.5, -0.3], 90, seed), (value) => [value])),
  );
  const problem = { series, targets: [{ column: 0, kind: "last" }], horizon: 3 };
  const model = fitArima([series[0].data], { p: 3, d: 0, q: 2 });
  const run = (index, from, length) => Array.from({ length }, (_, i) => ({ series: index, row: from + i }));
  const origins = [...run(0, 15, 19), ...run(1, 34, 3), ...run(1, 89, 1), ...run(0, 20, 8)];
  const predict = arimaPredictor(model, 16);
  const expected = origins.map(
    (at) => predict(series[at.series].data.subarray(at.row - 15, at.row + 1), 3)[2],
  );
  const { data } = new ArimaForecaster({ inputRows: 16 }).predict([model], problem, origins);
  expect([...data]).toEqual(near(expected, 12));
});
