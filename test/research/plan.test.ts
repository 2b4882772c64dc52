import { describe, expect, test } from "vitest";
import { formatDay, weekday } from "../../src/data/day.js";
import { backtest, compare, EqualWeight, orders, rolling, sweep, walkForward } from "../../src/index.js";
import { daysBetween, isWeekday, marketOn, walk } from "../support/calendars.js";
import { alphaOf, FREE, scripted, strategyWith } from "../support/runs.js";

const weekdays = daysBetween("2018-01-01", "2021-12-31", isWeekday);
const everyDay = daysBetween("2017-06-01", "2022-06-30");
const stocks = { A: [weekdays, walk("A")], B: [weekdays, walk("B")] };
const alone = marketOn(stocks);
const mixed = marketOn({ ...stocks, BTC: [everyDay, walk("BTC")] });
const equal = (universe) => strategyWith({ universe, portfolio: new EqualWeight() });

describe("a symbol outside the universe", () => {
  test.each([
    ["a fixed list", ["A", "B"], {}],
    ["the run's symbols", undefined, { symbols: ["A", "B"] }],
    ["being the benchmark", undefined, { benchmark: "BTC" }],
    [
      "the membership",
      undefined,
      {
        market: {
          ...mixed,
          membership: ["A", "B"].map((symbol) => ({ symbol, start: -Infinity, end: Infinity })),
        },
      },
    ],
  ])("changes nothing when it is left out by %s", async (_, universe, options) => {
    const [expected, actual] = await Promise.all(
      [{ market: alone }, { market: mixed, ...options }].map((data) =>
        compare(equal(universe), { ...data, riskFree: 0.03 }),
      ),
    );
    expect(actual.dates).toEqual(expected.dates);
    expect(actual.significance).toEqual(expected.significance);
    expect(actual.portfolios).toMatchObject(
      expected.portfolios.map(({ equity, metrics }) => ({ equity, metrics })),
    );
  });

  test("changes no search, and no orders", async () => {
    const strategy = ({ bars }) =>
      new (strategyWith({ universe: ["A", "B"], portfolio: new EqualWeight(), rebalance: bars ?? 5 }))();
    const run = async (market) => {
      const options = { market, threads: 1, baselines: false };
      const grid = { bars: [5, 40] };
      const { runs, overfitting } = await sweep(strategy, { ...options, grid });
      const { folds } = await walkForward(strategy, { ...options, grid, train: "2y" });
      const { windows } = await rolling(strategy, options);
      return { runs, overfitting, folds, windows, plan: await orders(strategy, { market, cash: 1e5 }) };
    };
    expect(await run(mixed)).toEqual(await run(alone));
  });

  test("can still be read, up to today and with the days that the run skips", async () => {
    const seen = {};
    const update = ({ date, history }) => {
      seen[date] = [history.barDates("BTC", 3), history.alignedReturns(["BTC"], 1)[0][0]];
      return [];
    };
    const fields = { universe: ["A"], alphas: [alphaOf(update)], portfolio: scripted({}) };
    await backtest(strategyWith(fields), { market: mixed });
    const monday = weekdays.find((day) => formatDay(day) === "2019-04-01");
    const price = walk("BTC");
    expect(seen["2019-04-01"]).toEqual([
      ["2019-03-30", "2019-03-31", "2019-04-01"],
      price(monday) / price(monday - 3) - 1,
    ]);
  });
});

describe("the length of a year", () => {
  const years = daysBetween("2010-01-01", "2020-12-31");
  const dated = (pattern) => years.filter((day) => pattern.test(formatDay(day)));
  const run = (days, options) => {
    const market = marketOn({ X: [days, (day) => 1.2 ** (Math.max(day - days[1], 0) / 365.25)] });
    return backtest(equal(), { market, fractional: true, ...FREE, ...options });
  };

  test.each([
    ["years", dated(/01-01$/), 1],
    ["quarters", dated(/(01|04|07|10)-01$/), 4],
    ["months", dated(/-01$/).slice(0, 8), 12],
    ["twelve weeks", years.filter((day) => weekday(day) === 0).slice(0, 12), 52],
    ["three weeks", years.filter((day) => weekday(day) === 0).slice(0, 3), 52],
    ["every day of one year", years.slice(0, 366), 365],
    ["every day of one week", years.slice(0, 7), 365],
    ["weekdays", weekdays, 252],
    ["a Friday and a Monday", weekdays.slice(4, 6), 252],
    ["Sundays to Thursdays", years.filter((day) => ![4, 5].includes(weekday(day))), 252],
    ["a month with a week's holiday", weekdays.slice(0, 21).toSpliced(10, 5), 252],
  ])("on %s", async (_, days, expected) => {
    expect((await run(days)).barsPerYear).toBe(expected);
  });

  test.each([
    ["every tenth day", years.filter((day) => day % 10 === 0)],
    ["three days a week", years.filter((day) => weekday(day) < 3)],
    ["six days a week", years.filter((day) => weekday(day) < 6)],
    ["months and then days", [...dated(/^201[0-7]-..-01/), ...weekdays]],
  ])("gives the growth rate of the dates on %s", async (_, days) => {
    expect((await run(days)).metrics.cagr).toBeCloseTo(0.2, 2);
  });

  test("is that of the run, and not of the data around it", async () => {
    const days = [...weekdays, ...daysBetween("2022-01-01", "2022-12-31")];
    expect((await run(days, { to: "2021-12-31" })).barsPerYear).toBe(252);
    expect((await run(days, { from: "2022-03-01" })).barsPerYear).toBe(365);
  });
});
