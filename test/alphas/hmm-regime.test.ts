import { describe, expect, test } from "vitest";
import { HmmRegimeAlpha } from "../../src/alphas/hmm-regime/alpha.js";
import { LogReturns } from "../../src/alphas/hmm-regime/log-returns.js";
import { marketFromArrays } from "../../src/data/from-arrays.js";
import { History } from "../../src/market/history.js";
import { normalCdf } from "../../src/math/normal.js";
import { Random } from "../../src/math/random.js";
import { mean, sampleCovariance } from "../../src/math/statistics.js";
import { closesFrom, updateAt } from "../support/slices.js";

const DAYS = 900;
const isWild = (day) => Math.floor(day / 60) % 3 === 1;
const [LAST_CALM, LAST_WILD] = [899, 830];

/** Calm days drift up and wild days down, and any two symbols have a correlation of one half. */
function regimeReturns(symbols) {
  const random = new Random("regimes");
  const common = Array.from({ length: DAYS }, () => random.normal());
  const draw = (shock, day) =>
    (isWild(day) ? -0.01 : 0.002) + ((isWild(day) ? 0.03 : 0.008) * (shock + random.normal())) / Math.SQRT2;
  return Object.fromEntries(Array.from({ length: symbols }, (_, i) => [`S${i + 10}`, common.map(draw)]));
}
const pricesOf = (returns) =>
  Object.fromEntries(Object.entries(returns).map(([name, r]) => [name, closesFrom(r)]));
const returns = regimeReturns(3);
const market = marketFromArrays(pricesOf(returns));

describe.each([1, 3, 60])("on %i symbols", (count) => {
  const data = marketFromArrays(pricesOf(regimeReturns(count)));

  test("it forecasts the drift and volatility of today's regime", () => {
    const options = { states: 2, horizonBars: 1, meanPriorBars: 0 };
    const [calm] = updateAt(new HmmRegimeAlpha(options), data, LAST_CALM);
    const [wild] = updateAt(new HmmRegimeAlpha(options), data, LAST_WILD);
    expect(calm.stdev).toBeGreaterThan(0.007);
    expect(calm.stdev).toBeLessThan(0.012);
    expect(wild.stdev).toBeGreaterThan(0.025);
    expect(wild.stdev).toBeLessThan(0.035);
    expect(calm.expectedReturn).toBeGreaterThan(0.0005);
    expect(wild.expectedReturn).toBeLessThan(-0.004);
  });

  test("the calm state stays first across refits, and the chart shows each day once", () => {
    const alpha = new HmmRegimeAlpha({ states: 2 });
    for (let index = 504; index <= DAYS; index += 22) updateAt(alpha, data, index);
    const [{ dates, states, price }, fan] = alpha.charts();
    expect(dates).toEqual(data.dates.slice(504));
    expect(price.values).toHaveLength(dates.length);
    const hits = states[1].values.map((chance, i) => Number(chance > 0.5 === isWild(503 + i)));
    expect(mean(hits)).toBeGreaterThan(0.93);
    const ends = fan.quantiles.map(({ values }) => values.at(-1));
    expect(ends).toEqual([...new Set(ends)].sort((a, b) => a - b));
  });
});

test("later updates leave the probabilities that the chart shows for earlier days", () => {
  const shown = (last) => {
    const alpha = new HmmRegimeAlpha();
    for (const index of [600, 620, last]) updateAt(alpha, market, index);
    return alpha.charts()[0].states.map(({ values }) => values.slice(0, 31));
  };
  expect(shown(700)).toEqual(shown(630));
});

test("between refits the filter follows a change of regime", () => {
  const alpha = new HmmRegimeAlpha({ states: 2, refit: 500 });
  const [calm, wild] = [770, 790].map((index) => updateAt(alpha, market, index)[0].stdev);
  expect(wild / calm).toBeGreaterThan(1.5);
});

test("with an overwhelming prior, the view is the return that the market implies", () => {
  const [insight] = updateAt(new HmmRegimeAlpha({ meanPriorBars: 1e12 }), market);
  const [implied] = new History(market, market.days.length - 1).impliedReturns(market.symbols);
  expect(insight.expectedReturn).toBeCloseTo((1 + implied) ** 21 - 1, 8);
});

test("the study's recipe gives 2|P(gain) − 0.5| and the deviation of each pair's difference", () => {
  const options = { states: 1, horizonBars: 5, meanPriorBars: 0 };
  const exact = updateAt(new HmmRegimeAlpha(options), market);
  const views = updateAt(
    new HmmRegimeAlpha({ ...options, confidence: "gain", pairs: true, paths: 50_000 }),
    market,
  );
  const { S10, S11 } = returns;
  const gain = normalCdf((5 * mean(S10)) / Math.sqrt(5 * sampleCovariance(S10, S10)));
  expect(Math.abs(views[0].confidence - 2 * Math.abs(gain - 0.5))).toBeLessThan(0.015);
  expect(views.slice(3).map(({ symbol, versus }) => symbol + versus)).toEqual(["S10S11", "S10S12", "S11S12"]);
  expect(views[3].expectedReturn).toBe(exact[0].expectedReturn - exact[1].expectedReturn);
  const gap = S10.map((value, day) => value - S11[day]);
  expect(views[3].stdev / Math.sqrt(5 * sampleCovariance(gap, gap))).toBeCloseTo(1, 1);
});

test("a series can reveal a regime that one day's return hides", () => {
  const random = new Random("fear");
  const fear = Array.from({ length: DAYS }, (_, day) => (isWild(day + 1) ? 35 : 15) + random.normal());
  const prices = closesFrom(returns.S10.map((value, day) => (day === 780 ? 0 : value)));
  const data = marketFromArrays({ A: prices }, { series: { FEAR: [15, ...fear] } });
  const stdev = (series) =>
    updateAt(new HmmRegimeAlpha({ states: 2, horizonBars: 1, series }), data, 781)[0].stdev;
  expect(stdev([])).toBeLessThan(0.012);
  expect(stdev(["FEAR"])).toBeGreaterThan(0.025);
  expect(() => stdev(["VIX"])).toThrow('no series "VIX"');
});

test("a new listing gets a view without cutting the others' window short", () => {
  const young = closesFrom(returns.S12).map((close, day) => (day < 350 ? Number.NaN : close));
  const options = { meanPriorBars: 0 };
  const views = updateAt(
    new HmmRegimeAlpha(options),
    marketFromArrays({ ...pricesOf(returns), YOUNG: young }),
  );
  expect(views.slice(0, 3)).toEqual(updateAt(new HmmRegimeAlpha(options), market));
  expect(views[3].stdev / views[2].stdev).toBeCloseTo(1, 0);
});

test("kept windows of returns equal freshly read ones, across a halt and a long gap", () => {
  const data = marketFromArrays({
    ...pricesOf(returns),
    H: closesFrom(returns.S10).fill(Number.NaN, 40, 55),
  });
  const kept = new LogReturns(50);
  for (const index of [10, 10, 45, 60, 300]) {
    const history = new History(data, index);
    expect(kept.read(history, "H")).toEqual(history.alignedReturns(["H"], 50)[0].map(Math.log1p));
  }
});

test("it names what is wrong with its options", () => {
  expect(() => new HmmRegimeAlpha({ states: 0 })).toThrow("states is 0");
  expect(() => new HmmRegimeAlpha({ minWindowBars: 300, windowBars: 200 })).toThrow("at most windowBars");
  const wide = marketFromArrays(pricesOf(regimeReturns(40)));
  expect(() => updateAt(new HmmRegimeAlpha({ pairs: true }), wide)).toThrow("at most 36 symbols");
});
