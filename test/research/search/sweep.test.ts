import fc from "fast-check";
import { expect, test } from "vitest";
import { gridFromFlags } from "../../../src/cli/grid-flag.js";
import { backtest, FixedWeights, marketFromArrays, sweep } from "../../../src/index.js";
import { combinations } from "../../../src/research/search/grid.js";
import { sortByMetric } from "../../../src/research/search/ranking.js";
import { Momentum, randomCloses, searchFolder } from "../../support/searches.js";

const market = marketFromArrays(randomCloses(5, 700));
const upTo = (length) => Array.from({ length }, (_, i) => i);

test("every run has the days of the longest warm-up, and the figures of a backtest on them", async () => {
  const { runs, from, baselines, varied } = await sweep(Momentum, {
    market,
    grid: { bars: ["10", 300], top: [1, 3] },
  });
  expect(from).toBe(market.dates[300]);
  expect(varied).toEqual(["bars", "top"]);
  expect(runs.map(({ parameters }) => parameters)).toContainEqual({ bars: 10, top: 3 });
  expect(baselines.map(({ name }) => name)).toEqual(["equal-weight", "market-cap", "markowitz"]);
  for (const { parameters, metrics } of runs) {
    expect(metrics).toEqual((await backtest(Momentum, { market, from, param: parameters })).metrics);
  }
});

test.each([
  ["sharpe", -1],
  ["maxDrawdown", -1],
  ["turnover", 1],
])("ranks the best %s first", async (metric, order) => {
  const { runs } = await sweep(Momentum, { market, grid: { bars: [5, 30, 60, 120] }, metric });
  const values = runs.map(({ metrics }) => metrics[metric]);
  expect(values).toEqual(values.toSorted((a, b) => order * (a - b)));
});

/** Each `size` holds that share of one symbol. `spare` is read, and changes nothing. */
const sized = ({ size, spare }) => ({ name: `spare ${spare}`, portfolio: new FixedWeights({ S0: size }) });

test("the ranking that is tested is the one that is shown", async () => {
  const options = { market, grid: { size: [0.2, 0.4, 0.6, 0.8], spare: [0] }, baselines: false };
  const byRisk = await sweep(sized, { ...options, metric: "volatility" });
  expect(byRisk.overfitting).toMatchObject({
    probability: 0,
    overfit: false,
    words: expect.stringContaining("by volatility"),
  });
  const byLength = await sweep(Momentum, {
    market,
    grid: { bars: [5, 10, 20, 30, 60, 120] },
    metric: "maxDrawdownBars",
  });
  expect(byLength.overfitting).toMatchObject({
    overfit: true,
    words: expect.stringContaining("by maxDrawdownBars"),
  });
});

test("stored runs can be ranked by another metric, and that ranking tested, without running again", async () => {
  const { runWarm } = searchFolder();
  const line = "sweep strategy.ts --data data --no-baselines --json --param bars=5,10,20";
  await runWarm(`${line} --out out`);
  const { stdout, stderr } = await runWarm(`${line} --out out --metric volatility`);
  expect(stderr).toContain("3 of 3 runs are stored");
  expect(JSON.parse(stdout).overfitting.probability).toEqual(expect.any(Number));
  expect(stdout).toBe((await runWarm(`${line} --metric volatility`)).stdout);
});

test("a parameter that changes nothing is named, and adds no trials", async () => {
  const sweepOver = (grid) => sweep(sized, { market, grid, baselines: false });
  const [both, one] = [
    await sweepOver({ size: [0.5, 1], spare: [1, 2, 3] }),
    await sweepOver({ size: [0.5, 1], spare: [1] }),
  ];
  expect([both.inert, one.inert]).toEqual([["spare"], []]);
  expect(both.overfitting).toEqual(one.overfitting);
});

test("a run without the metric ranks low, and a ruined one lowest", () => {
  const runs = [{ sharpe: 3, totalReturn: -1.2 }, { sharpe: null }, { sharpe: -2 }].map((metrics) => ({
    metrics,
  }));
  expect(sortByMetric(runs, "sharpe")).toEqual(runs.toReversed());
});

test("failed runs are reported with their parameters, and do not stop or shorten the rest", async () => {
  const { runs, failures, from } = await sweep(Momentum, {
    market,
    grid: { bars: [10, 5000, "ten"], top: [2, 13] },
    baselines: false,
  });
  expect(runs.map(({ parameters }) => parameters)).toEqual([{ bars: 10, top: 2 }]);
  expect(from).toBe(market.dates[10]);
  expect(failures).toHaveLength(5);
  expect(failures).toContainEqual({ parameters: { bars: 10, top: 13 }, error: "Unlucky." });
});

test("values that the strategy reads alike are one run", async () => {
  expect((await sweep(Momentum, { market, grid: { bars: [10, "10", "10.0"] } })).runs).toHaveLength(1);
});

test.each([
  [{ grid: { bar: [1, 2] } }, /no parameter "bar". Its parameters are: bars, top/],
  [{ grid: { bars: [1, 2] }, param: { top: 13 } }, /Unlucky/],
  [{ grid: { bars: [1] }, param: { bars: 2 } }, /both fixed and in the grid/],
  [{ grid: { bars: [] } }, /has no values/],
  [{ grid: { bars: [1] }, threads: 2 }, /path of the strategy's file/],
  [{ grid: { bars: [1] }, metric: "luck" }, /must be one of sharpe/],
])("refuses %j", (options, message) =>
  expect(sweep(Momentum, { market, ...options })).rejects.toThrow(message),
);

test("an absurd grid is refused at once, but can be sampled", () => {
  const grid = Object.fromEntries(upTo(12).map((i) => [`p${i}`, upTo(100)]));
  expect(() => combinations({ grid })).toThrow(/limit is 100,000.*--samples/);
  expect(combinations({ grid, samples: 5 }, 1)).toEqual(combinations({ grid, samples: 5 }, 1));
  expect(combinations({ grid, samples: 5 }, 1)).not.toEqual(combinations({ grid, samples: 5 }, 2));
});

test("a sample has no repeats, and no more than the grid", () => {
  const size = fc.integer({ min: 1, max: 6 });
  fc.assert(
    fc.property(size, size, fc.integer({ min: 1, max: 40 }), (a, b, samples) => {
      const drawn = combinations({ grid: { a: upTo(a), b: upTo(b) }, samples });
      expect(drawn).toHaveLength(Math.min(samples, a * b));
      expect(new Set(drawn.map((pick) => `${pick.a} ${pick.b}`)).size).toBe(drawn.length);
    }),
  );
});

test("flags give lists and ranges", () => {
  expect(gridFromFlags({ a: "1..3,7, x", b: "0.1..0.3:0.1" })).toEqual({
    a: ["1", "2", "3", "7", "x"],
    b: ["0.1", "0.2", "0.3"],
  });
  for (const a of ["3..1", "1..5:0", "1..9999999999"])
    expect(() => gridFromFlags({ a })).toThrow(/must rise/);
  expect(() => gridFromFlags({ a: "1..1000", b: "1..1000" })).toThrow(/1,000,000 runs/);
});
