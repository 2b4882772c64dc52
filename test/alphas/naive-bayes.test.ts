import { expect, test } from "vitest";
import { GaussianNaiveBayesAlpha } from "../../src/alphas/naive-bayes/alpha.js";
import { dayReturns } from "../../src/alphas/naive-bayes/features.js";
import { marketFromArrays } from "../../src/data/from-arrays.js";
import { classProbabilities, fitNaiveBayes } from "../../src/learn/naive-bayes/naive-bayes.js";
import { History } from "../../src/market/history.js";
import { fromRows } from "../../src/math/linalg/matrix.js";
import { Random } from "../../src/math/random.js";
import { closesFrom, updateAt } from "../support/slices.js";

const DAYS = 200;
const noise = (seed) => {
  const random = new Random(seed);
  return Array.from({ length: DAYS - 1 }, () => 0.01 * random.normal());
};
const stock = (seed) => ({ open: closesFrom(noise(seed)), close: closesFrom(noise(`${seed} close`)) });
const prices = { A: stock("A"), B: stock("B") };

test.each([
  [1, "opens"],
  [21, "opens"],
  [1, "closes"],
])("over %i bars of %s, it trains on the last 100 days whose label is known", (horizonBars, kind) => {
  const stocks = Object.values(prices);
  const fills = kind === "opens" ? prices.B.open : prices.B.close;
  const move = ({ open, close }, day) => close[day] / (kind === "opens" ? open[day] : close[day - 1]) - 1;
  const features = (day) => stocks.flatMap((each) => [3, 2, 1, 0].map((lag) => move(each, day - lag)));
  const days = Array.from({ length: 100 }, (_, i) => DAYS - 2 - horizonBars - i);
  const labels = days.map((day) => 1 + Math.sign(fills[day + 1 + horizonBars] - fills[day + 1]));
  const model = fitNaiveBayes(fromRows(days.map(features)), labels, 3);
  const [down, , up] = classProbabilities(model, Float64Array.from(features(DAYS - 1)));

  const market = marketFromArrays(kind === "opens" ? prices : { A: prices.A.close, B: prices.B.close });
  expect(updateAt(new GaussianNaiveBayesAlpha({ horizonBars }), market)[1]).toEqual({
    symbol: "B",
    score: expect.closeTo(up - down, 9),
    weight: 0.5,
    horizonBars,
  });
});

test("it learns that one symbol leads another", () => {
  const leader = noise("leader");
  const market = marketFromArrays({
    A: closesFrom(leader),
    B: closesFrom([0.01, 0.01, ...leader.slice(0, -2)]),
  });
  const alpha = new GaussianNaiveBayesAlpha();
  let hits = 0;
  for (let day = 150; day < DAYS; day++) hits += updateAt(alpha, market, day)[1].score * leader[day - 1] > 0;
  expect(hits).toBeGreaterThan(42);
});

test("among many symbols, each still learns from its own returns", () => {
  const others = Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`N${i}`, closesFrom(noise(i))]));
  const cycle = noise("cycle").map((value, day) => value / 10 + (day % 4 < 2 ? 0.01 : -0.01));
  const market = marketFromArrays({ ...others, Z: closesFrom(cycle) });
  const alpha = new GaussianNaiveBayesAlpha();
  for (let day = 150; day < 158; day++) {
    expect(updateAt(alpha, market, day).at(-1).score).toBeCloseTo(Math.sign(cycle[day + 1]), 3);
  }
});

test("it retrains in a new month and when the symbols change, and not otherwise", () => {
  const market = marketFromArrays({ ...prices, C: closesFrom(noise("C")).fill(Number.NaN, 0, 40) });
  const alpha = new GaussianNaiveBayesAlpha();
  const isFresh = (index) =>
    updateAt(alpha, market, index)[0].score ===
    updateAt(new GaussianNaiveBayesAlpha(), market, index)[0].score;
  const retrained = market.dates.filter((_, index) => index >= 120 && index < 160 && isFresh(index));
  expect(retrained).toEqual([market.dates[120], "2020-07-01", market.dates[145], "2020-08-03"]);
});

test("a halted day is a return of 0 on its own date", () => {
  const market = marketFromArrays({
    A: [1, 1, 1, 1],
    H: { open: [8, 8, 8, 8], close: [8, 10, Number.NaN, 12] },
  });
  expect([...dayReturns(new History(market, 3), "H", 3)]).toEqual([0.25, 0, 0.5]);
});

test("a symbol that stays flat gets no insight, and leaves its weight to the rest", () => {
  const insights = updateAt(
    new GaussianNaiveBayesAlpha(),
    marketFromArrays({ ...prices, F: Array(DAYS).fill(5) }),
  );
  expect(insights.map(({ symbol, weight }) => [symbol, weight])).toEqual([
    ["A", 0.5],
    ["B", 0.5],
  ]);
});
