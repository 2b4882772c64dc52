import { expect, test } from "vitest";
import { formatDay, parseDay } from "../../../src/data/day.js";
import { compare, FixedWeights, marketFromArrays, rolling, sampleMarket } from "../../../src/index.js";
import { after } from "../../../src/research/search/windows.js";
import { strategyWith } from "../../support/runs.js";
import { Momentum } from "../../support/searches.js";

const market = sampleMarket({ symbols: 5, years: 5 });

test("a window's figures equal those of a comparison on the same dates", async () => {
  const options = { market, param: { bars: 60 }, riskFree: "RATE", benchmark: "INDEX", feeBps: 4 };
  const { windows } = await rolling(Momentum, { ...options, from: "2013-06-01", window: "1y", step: "9m" });
  expect(windows.map(({ from, to }) => [from, to])).toEqual([
    ["2013-06-03", "2014-05-30"],
    ["2014-03-03", "2015-02-27"],
    ["2014-12-01", "2015-11-30"],
    ["2015-09-01", "2016-08-31"],
  ]);
  for (const { from, to, portfolios, significance } of windows) {
    const alone = await compare(Momentum, { ...options, from, to });
    expect(portfolios.map(({ metrics }) => metrics)).toEqual(alone.portfolios.map(({ metrics }) => metrics));
    expect(significance).toEqual(alone.significance);
  }
});

test("sums up with medians, the worst window and wins, on the chosen metric", async () => {
  const { windows, medians, worst, wins } = await rolling(Momentum, {
    market,
    window: "1y",
    step: "1y",
    metric: "volatility",
  });
  const volatilities = (position) => windows.map(({ portfolios }) => portfolios[position].metrics.volatility);
  expect(windows).toHaveLength(3);
  expect(medians[1].metrics.volatility).toBe(volatilities(1).sort()[1]);
  expect(worst.portfolios[0].metrics.volatility).toBe(Math.max(...volatilities(0)));
  const calmer = volatilities(0).filter((own, i) => own < volatilities(3)[i]).length;
  expect(wins[2]).toEqual({ baseline: "markowitz", wins: calmer, windows: 3 });
});

test("named ranges replace the windows, unless those are asked for too", async () => {
  const ranges = { crash: { from: "2014-02-01", to: "2014-04-01" } };
  expect((await rolling(Momentum, { market, ranges })).windows).toMatchObject([
    { name: "crash", from: "2014-02-03" },
  ]);
  expect((await rolling(Momentum, { market, ranges, step: "2y" })).windows).toHaveLength(2);
});

test("a window that ends with the run is whole", async () => {
  const { windows } = await rolling(Momentum, {
    market,
    from: "2014-01-01",
    to: "2015-12-31",
    window: "1y",
    step: "1y",
  });
  expect(windows.map(({ to }) => to)).toEqual(["2014-12-31", "2015-12-31"]);
});

test("a failed window is reported, and the rest go on", async () => {
  const targets = ({ slice }) => (slice.date.startsWith("2014") ? undefined : new Map());
  const options = { market, from: "2013-01-01", window: "1y", step: "1y" };
  const { windows, failures } = await rolling(strategyWith({ portfolio: { targets } }), options);
  expect(windows).toHaveLength(2);
  expect(failures).toMatchObject([
    { from: "2014-01-01", error: expect.stringContaining("did not return a Map") },
  ]);
});

test.each([
  [{ window: "20y" }, /No window of 20y/],
  [{ step: "0m" }, /step is "0m": must be a whole number of years/],
  [{ window: "2" }, /such as 2y/],
  [{ ranges: { early: { from: "2012-01-03", to: "2014-01-01" } } }, /first date that works/],
  [{ param: { lookback: 3 } }, /no parameter "lookback"/],
  [{ metric: "alpha" }, /needs a benchmark/],
])("refuses %j", (options, message) =>
  expect(rolling(Momentum, { market, ...options })).rejects.toThrow(message),
);

test("months keep to the calendar", () => {
  const start = parseDay("2020-01-31");
  expect([1, 2, 13].map((times) => formatDay(after(start, ["1m", times])))).toEqual([
    "2020-02-29",
    "2020-03-31",
    "2021-02-28",
  ]);
});

test.each([
  ["weekly bars keep the window that their last bar completes", 7, 8, "4w", 2],
  ["a coin's bars that end on a Friday complete no window that needs the weekend", 1, 12, "1w", 1],
])("%s", async (_, spacing, count, window, expected) => {
  const dates = Array.from({ length: count }, (_, bar) =>
    new Date(Date.UTC(2020, 0, 6 + bar * spacing)).toISOString().slice(0, 10),
  );
  const market = marketFromArrays({ A: dates.map((_, bar) => 100 + bar) }, { dates });
  const held = strategyWith(() => ({ portfolio: new FixedWeights({ A: 1 }) }));
  const { windows } = await rolling(held, { market, window, step: window, baselines: false });
  expect(windows).toHaveLength(expected);
});
