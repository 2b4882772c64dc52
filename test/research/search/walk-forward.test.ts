import { expect, test } from "vitest";
import { compare, FixedWeights, marketFromArrays, sweep, walkForward } from "../../../src/index.js";
import { Momentum, randomCloses } from "../../support/searches.js";

const closes = randomCloses(5, 1200);
const market = marketFromArrays(closes);
const options = { market, grid: { bars: [5, 20, 60, 120], top: [1, 2] }, train: "1y", test: "6m" };

test("each fold trades the best of a sweep of the days before it, and the folds make one curve", async () => {
  const { folds, comparison } = await walkForward(Momentum, options);
  for (const { train, test, parameters, inSample } of folds) {
    const { runs } = await sweep(Momentum, { market, grid: options.grid, ...train });
    expect({ parameters, metrics: inSample }).toEqual(runs[0]);
    expect(market.dates.indexOf(test.from)).toBe(market.dates.indexOf(train.to) + 1);
  }
  expect([comparison.dates[0], comparison.dates.at(-1)]).toEqual([folds[0].test.from, market.dates.at(-1)]);
  expect(comparison.portfolios[1].equity).toHaveLength(comparison.dates.length);
  const growth = folds.reduce((product, { outOfSample }) => product * (1 + outOfSample.totalReturn), 1);
  expect(growth - 1).toBeCloseTo(comparison.portfolios[0].metrics.totalReturn, 12);
});

test("changing the data in a test span never changes the parameters chosen before it", async () => {
  const chosen = ({ folds }) => folds.map(({ parameters, inSample }) => ({ parameters, inSample }));
  const original = await walkForward(Momentum, options);
  const other = randomCloses(5, 1200, 1);
  for (const fold of [0, 2]) {
    const cut = market.dates.indexOf(original.folds[fold].test.from);
    const spliced = Object.entries(closes).map(([symbol, own]) => [
      symbol,
      own.map((close, day) =>
        day < cut ? close : (own[cut - 1] * other[symbol][day]) / other[symbol][cut - 1],
      ),
    ]);
    const changed = chosen(
      await walkForward(Momentum, { ...options, market: marketFromArrays(Object.fromEntries(spliced)) }),
    );
    expect(changed.slice(0, fold + 1)).toEqual(chosen(original).slice(0, fold + 1));
    expect(changed[fold + 1]).not.toEqual(chosen(original)[fold + 1]);
  }
});

test("holdings carry across a switch, which pays its costs", async () => {
  const trend = (turn) => Array.from({ length: 400 }, (_, day) => 100 + turn * Math.abs(day - 130) * 0.1);
  const holding = ({ symbol }) => ({ portfolio: new FixedWeights({ [symbol]: 1 }), rebalance: 10_000 });
  const { folds, comparison } = await walkForward(holding, {
    market: marketFromArrays({ A: trend(-1), B: trend(1) }),
    grid: { symbol: ["A", "B"] },
    train: "6m",
    test: "6m",
    metric: "totalReturn",
    baselines: false,
  });
  expect(folds.slice(0, 2).map(({ parameters }) => parameters.symbol)).toEqual(["A", "B"]);
  const [bought, sold, next] = comparison.portfolios[0].trades;
  expect(sold).toMatchObject({ symbol: "A", quantity: -bought.quantity, date: next.date });
  expect(sold.date > folds[1].test.from).toBe(true);
  expect(Math.min(sold.fee, next.fee)).toBeGreaterThan(50);
});

test("with one choice, it is a plain comparison of the test spans", async () => {
  const { comparison } = await walkForward(Momentum, { ...options, grid: { bars: [20] } });
  const plain = await compare(Momentum, { market, from: comparison.dates[0] });
  expect(comparison.portfolios.map(({ equity }) => equity)).toEqual(
    plain.portfolios.map(({ equity }) => equity),
  );
});

test("one fold has every figure of the whole account, and several are weighted by their days", async () => {
  const one = await walkForward(Momentum, { ...options, test: "9y" });
  const { metrics } = one.comparison.portfolios[0];
  for (const [name, value] of Object.entries(metrics))
    expect(one.folds[0].outOfSample[name], name).toBeCloseTo(value, 9);

  const { folds, comparison, outOfSample } = await walkForward(Momentum, { ...options, metric: "turnover" });
  const days = folds.map(({ test }) => market.dates.indexOf(test.to) - market.dates.indexOf(test.from) + 1);
  const total = folds.reduce((sum, fold, i) => sum + days[i] * fold.outOfSample.turnover, 0);
  expect(outOfSample).toBeCloseTo(total / comparison.dates.length, 12);
  expect(outOfSample / comparison.portfolios[0].metrics.turnover).toBeCloseTo(1, 2);
});

test("anchored training spans all start on the first day", async () => {
  const starts = async (anchored) => {
    const { folds } = await walkForward(Momentum, { ...options, grid: { bars: [20] }, anchored });
    return new Set(folds.map(({ train }) => train.from)).size;
  };
  expect([await starts(true), await starts(false)]).toEqual([1, 6]);
});

test("refuses a training span that leaves nothing to test", () =>
  expect(walkForward(Momentum, { ...options, train: "9y" })).rejects.toThrow(
    /no day is left after training for 9y/,
  ));
