import { describe, expect, test } from "vitest";
import { BlackLitterman, backtest, marketFromArrays, sampleMarket } from "../../src/index.js";
import { MarketPrior } from "../../src/market/equilibrium.js";
import { History, historyContext } from "../../src/market/history.js";
import { daysBetween, isWeekday, marketOn, walk } from "../support/calendars.js";
import { strategyWith } from "../support/runs.js";

const GAP = Number.NaN;
const market = marketFromArrays(
  {
    A: {
      close: [100, 110, 60, 58, 29],
      open: [99, 105, 56, 59, 30],
      high: [101, 111, 61, 60, 31],
      low: [98, 104, 55, 57, 28],
      volume: [10, 20, 50, 60, 100],
      split: [0, 0, 2, 0, 2],
      dividend: [0, 0, 0, 2, 0],
      marketCap: 1000,
      sector: "Energy",
      posts: [
        { date: "2020-01-02", score: 0.5 },
        { date: "2020-01-04", text: "weekend" },
        { date: "2020-01-07", score: -1 },
      ],
    },
    HALTED: [10, 11, GAP, 22, 22],
    YOUNG: [GAP, GAP, 5, 6, 3],
  },
  { series: { VIX: [1, 2, 3, 4, 5] } },
);
const on = (index) => new History(market, index);
const near = (values) => values.map((value) => expect.closeTo(value, 10));

describe("windows", () => {
  test("are adjusted as of today, and not for what follows", () => {
    expect([...on(1).closes("A", 9)]).toEqual([100, 110]);
    expect([...on(2).closes("A", 9)]).toEqual([50, 55, 60]);
    expect([...on(3).closes("A", 2)]).toEqual(near([58, 58]));
    expect([...on(3).volumes("A", 9)]).toEqual([20, 40, 50, 60]);
    expect([...on(4).ago(2).opens("A", 2)]).toEqual([52.5, 56]);
  });

  test("give total returns, and never pad", () => {
    expect([...on(4).returns("A", 9)]).toEqual(near([0.1, 60 / 55 - 1, 0, 0]));
    expect(on(4).trailingReturn("A", 4)).toBeCloseTo(0.2, 12);
    expect(on(4).trailingReturn("YOUNG", 3)).toBeNaN();
    expect(on(1).closes("YOUNG", 3)).toHaveLength(0);
  });

  test("skip a halt, unless aligned by date", () => {
    expect([...on(4).closes("HALTED", 3)]).toEqual([11, 22, 22]);
    expect(on(3).barDates("HALTED", 2)).toEqual(["2020-01-02", "2020-01-06"]);
    expect([...on(4).alignedReturns(["HALTED"], 3)[0]]).toEqual([0, 1, 0]);
    expect(
      on(4)
        .alignedReturns(["HALTED", "YOUNG"], 9)
        .map((window) => [...window]),
    ).toEqual([[1, 0], near([0.2, -0.5])]);
  });

  test("are the caller's own", () => {
    on(4).closes("HALTED", 9).sort().fill(0);
    expect([...on(4).closes("HALTED", 9)]).toEqual([10, 11, 22, 22]);
    expect(on(1).closes("A", 1).buffer).not.toBe(market.securities[0].close.buffer);
  });

  test("cannot be asked for the future", () => {
    const history = on(1);
    for (const ask of [
      () => history.closes("A", -1),
      () => history.trailingReturn("A", -1),
      () => history.ago(-1),
      () => history.returns("A", 1.5),
      () => history.holdingReturn("A", -2, -3),
      () => history.posts("A", Number.NaN),
    ]) {
      expect(ask).toThrow(/whole number/);
    }
    expect(Reflect.ownKeys(history)).toEqual([]);
  });
});

test("weekly bars end today", () => {
  const bars = on(3).periodBars("A", "weekly", 5);
  expect(bars.dates).toEqual(["2020-01-03", "2020-01-06"]);
  expect([...bars.high]).toEqual(near([(61 * 58) / 60, 60]));
  expect([...bars.open]).toEqual(near([(49.5 * 58) / 60, 59]));
  expect([...bars.volume]).toEqual([110, 60]);
});

test("a holding return runs from fill to fill, once both are past", () => {
  expect(on(2).holdingReturn("A", 2, 1)).toBeCloseTo(112 / 105 - 1, 12);
  expect(on(1).holdingReturn("A", 1, 1)).toBeUndefined();
});

test("a cap moves with the price through splits, and falls by a dividend", () => {
  expect([0, 2, 4].map((index) => on(index).marketCap("A"))).toEqual([1000, 1200, 1160]);
  expect([on(0).sector("A"), on(4).marketCap("YOUNG")]).toEqual(["Energy", undefined]);
});

test("posts and series are seen only once known", () => {
  expect(
    on(2)
      .posts("A", 9)
      .map(({ score }) => score),
  ).toEqual([0.5]);
  expect(
    on(3)
      .posts("A", 1)
      .map(({ text }) => text),
  ).toEqual(["weekend"]);
  expect([...on(2).series("VIX", 9)]).toEqual([1, 2]);
  expect([...on(2).alignedSeries("VIX", 9)]).toEqual([Number.NaN, 1, 2]);
  expect(() => on(2).series("VXI", 1)).toThrow(/no series "VXI".*VIX/);
});

test("writing to a window of returns changes no later one", () => {
  const history = new History(marketFromArrays({ A: [100, 110, 99] }), 2);
  const windows = () => [history.returns("A", 2), ...history.alignedReturns(["A"], 2)];
  for (const window of windows()) window.fill(9);
  const expected = [expect.closeTo(0.1, 12), expect.closeTo(-0.1, 12)];
  expect(windows().map((window) => [...window])).toEqual([expected, expected]);
});

test("implied returns are the prior of the strategy's Black-Litterman, whatever its options", async () => {
  let implied = [];
  const update = ({ history, symbols }) => {
    implied = history.impliedReturns(symbols);
    return [];
  };
  const portfolio = new BlackLitterman({ riskAversion: 7, covariance: "exponential", windowBars: 100 });
  const strategy = strategyWith({ alphas: [{ name: "reader", update }], portfolio });
  const { attributions } = await backtest(strategy, {
    market: sampleMarket({ symbols: 3, years: 1 }),
    riskFree: 0.03,
  });
  const annual = Array.from(implied, (daily) => expect.closeTo(252 * daily - 0.03, 12));
  expect([...attributions.at(-1).prior]).toEqual(annual);
});

test("an equilibrium with fixed weights does not stand in for the market's own", () => {
  const sample = sampleMarket({ symbols: 3, years: 2 });
  const history = new History(sample, 400);
  const { symbols } = sample;
  const prior = new MarketPrior();
  prior.equilibrium(history, symbols, 252, new Map([[symbols[0], 0.9]]));
  expect(prior.equilibrium(history, symbols, 252).market.weights).toEqual(
    new MarketPrior().equilibrium(history, symbols, 252).market.weights,
  );
});

test("traded value is the sum of adjusted closes × adjusted volumes, across splits and dividends", () => {
  const market = sampleMarket({ symbols: 12, years: 6 });
  expect(market.securities.some(({ actions }) => actions.some(({ split }) => split !== 1))).toBe(true);
  for (let index = 0; index < market.days.length; index += 41) {
    const history = new History(market, index);
    for (const symbol of market.symbols) {
      const volumes = history.volumes(symbol, 200);
      const expected = history.closes(symbol, 200).reduce((total, close, i) => total + close * volumes[i], 0);
      expect(Math.abs(history.tradedValue(symbol, 200) - expected)).toBeLessThanOrEqual(1e-12 * expected);
    }
  }
});

test("a symbol whose file is a day late keeps its correlation with the others", () => {
  const days = daysBetween("2019-01-01", "2020-06-30", isWeekday);
  const [common, ...own] = [0, 1, 2, 3].map(walk);
  const price = (i) => (day) => common(day) ** 3 * own[i](day);
  const findImplied = (lastDays) => {
    const symbols = { A: [days, price(0)], B: [days, price(1)], C: [lastDays, price(2)] };
    const market = marketOn(symbols, {}, { late: new Set(["C"]) });
    const context = historyContext(market, new BlackLitterman({ covariance: "factor" }).prior);
    return new History(market, days.length - 1, context).impliedReturns(market.symbols)[2];
  };
  expect(findImplied(days.slice(0, -1)) / findImplied(days)).toBeCloseTo(1, 1);
});
