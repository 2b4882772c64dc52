import { expect, test } from "vitest";
import { BayesianRegressionAlpha } from "../../src/alphas/bayesian-regression/alpha.js";
import { resolveFactor } from "../../src/alphas/bayesian-regression/factors.js";
import { marketFromArrays } from "../../src/data/from-arrays.js";
import { History } from "../../src/market/history.js";
import { Random } from "../../src/math/random.js";
import { deviation } from "../../src/math/statistics.js";
import { closesFrom, updateAt } from "../support/slices.js";

const DAYS = 900;
const normals = (seed) => {
  const random = new Random(seed);
  return Array.from({ length: DAYS }, () => random.normal());
};
const signal = normals("signal");

/** The signal of day d is seen on d + 1, and an order placed then earns the return from close d + 2 to d + 3. */
function ledBySignal(slopeOn, copies = 1) {
  const closes = closesFrom(
    normals("noise").map((noise, day) => 0.01 * (noise + slopeOn(day) * (signal[day - 2] ?? 0))),
  );
  const prices = Object.fromEntries(Array.from({ length: copies }, (_, i) => [`S${i}`, closes]));
  return marketFromArrays(prices, { series: { X: signal.map((value) => 20 + 5 * value) } });
}
const daily = { factors: [{ series: "X" }], horizonBars: 1 };
const slopeAfter = (market, options) => {
  const alpha = new BayesianRegressionAlpha({ ...daily, ...options });
  updateAt(alpha, market);
  return alpha.charts()[0].lines[0].values[0];
};

test("it finds a series' effect, and its view is the predictive distribution", () => {
  const market = ledBySignal(() => 1);
  const alpha = new BayesianRegressionAlpha({ ...daily, priorObservations: 1 });
  for (const day of [800, 850, 851]) {
    const [{ expectedReturn, stdev }] = updateAt(alpha, market, day);
    expect(Math.abs(expectedReturn - 0.01 * signal[day - 1])).toBeLessThan(0.002);
    expect(stdev).toBeCloseTo(0.01, 2.7);
  }
});

test("it forgets an effect that has reversed", () => {
  const market = ledBySignal((day) => (day < 700 ? 1 : -1));
  expect(slopeAfter(market, { halfLifeBars: Infinity })).toBeGreaterThan(0.1);
  expect(slopeAfter(market, { halfLifeBars: 100 })).toBeLessThan(-0.1);
});

test("copies of a symbol add no evidence", () => {
  expect(slopeAfter(ledBySignal(() => 1, 5))).toBeCloseTo(slopeAfter(ledBySignal(() => 1)), 5);
});

test("how often it is updated does not change what it learns", () => {
  const market = ledBySignal(() => 1);
  const [often, once] = [0, 1].map(() => new BayesianRegressionAlpha());
  for (let day = 300; day < DAYS; day += 7) updateAt(often, market, day);
  expect(updateAt(often, market)).toEqual(updateAt(once, market));
});

test("the built-in factors, and a series' change as known a day late", () => {
  const returns = normals("factors").map((value) => value / 100);
  const close = closesFrom(returns);
  const history = new History(marketFromArrays({ A: close }, { series: { X: signal } }), DAYS);
  const value = (factor) => resolveFactor(factor, 0).read(history, "A", 1)[0];
  expect(value("momentum")).toBeCloseTo(Math.log(close[DAYS - 21] / close[DAYS - 252]), 12);
  expect(value("reversal")).toBeCloseTo(Math.log(close[DAYS - 21] / close[DAYS]), 12);
  expect(value("volatility")).toBeCloseTo(deviation(returns.slice(-63).map(Math.expm1)), 12);
  expect(value({ series: "X", changeBars: 5 })).toBe(signal[DAYS - 1] - signal[DAYS - 6]);
});

test("a custom factor sets the warm-up, and its NaN leaves the symbol out", () => {
  const factor = { name: "own", warmUpBars: 400, value: (_, symbol) => (symbol === "S0" ? Number.NaN : 1) };
  const alpha = new BayesianRegressionAlpha({ factors: [factor] });
  expect(alpha.warmUpBars).toBe(400);
  expect(
    updateAt(
      alpha,
      ledBySignal(() => 0, 2),
    ).map(({ symbol }) => symbol),
  ).toEqual(["S1"]);
});

test("it says how to write a series", () => {
  expect(() => new BayesianRegressionAlpha({ factors: ["VIX"] })).toThrow('{ series: "VIX" }');
});

test("a factor's misspelt field is refused, and a field of its own is not", () => {
  const build = (fields) =>
    new BayesianRegressionAlpha({ factors: [{ name: "mine", value: () => 1, ...fields }] });
  expect(() => build({ warmupBars: 30 })).toThrow('"mine" has "warmupBars", where "warmUpBars" is meant');
  expect(build({ window: 30, warmUpBars: 30 }).warmUpBars).toBeGreaterThanOrEqual(30);
});
