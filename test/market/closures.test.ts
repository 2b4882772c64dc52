import { describe, expect, test } from "vitest";
import { formatDay, parseDay, weekday } from "../../src/data/day.js";
import {
  BlackLitterman,
  backtest,
  EqualWeight,
  FixedWeights,
  InsightWeighting,
  LargestByCap,
  MarketCap,
  Markowitz,
} from "../../src/index.js";
import { daysBetween, isWeekday, marketOn, walk } from "../support/calendars.js";
import { alphaOf, FREE, scripted, strategyWith } from "../support/runs.js";

const everyDay = daysBetween("2022-01-01", "2022-12-31");
const weekdays = everyDay.filter(isWeekday);
const without = (days, ...dates) => days.filter((day) => !dates.includes(formatDay(day)));

/** Each symbol has the same cap on the last day of September. */
function marketWith(calendars, price = walk) {
  const symbols = Object.entries(calendars).map(([symbol, days]) => [symbol, [days, price(symbol)]]);
  const snapshots = symbols.map(([symbol]) => ({ symbol, day: parseDay("2022-09-30"), marketCap: 1e9 }));
  return marketOn(Object.fromEntries(symbols), {}, { snapshots });
}
const run = (market, fields, from) =>
  backtest(strategyWith(fields), { market, from, fractional: true, ...FREE });
const flat = () => () => 100;

describe("on a Saturday, shares keep their part beside a coin", () => {
  const market = marketWith({ A: weekdays, B: weekdays, C: weekdays, COIN: everyDay });
  const bullish = alphaOf(({ symbols }) => symbols.map((symbol) => ({ symbol, score: 1 })));
  test.each([
    ["EqualWeight", { portfolio: new EqualWeight() }],
    ["MarketCap", { portfolio: new MarketCap() }],
    ["FixedWeights", { portfolio: new FixedWeights({ A: 0.25, B: 0.25, C: 0.25, COIN: 0.25 }) }],
    ["InsightWeighting", { alphas: [bullish], portfolio: new InsightWeighting() }],
    ["BlackLitterman", { portfolio: new BlackLitterman({ windowBars: 60 }) }],
    ["Markowitz", { portfolio: new Markowitz({ windowBars: 60, maxWeight: 0.25 }) }],
    ["a universe model", { universe: new LargestByCap({ count: 4 }), portfolio: new EqualWeight() }],
  ])("under %s", async (_, fields) => {
    const { targets, trades } = await run(market, fields, "2022-10-01");
    expect([...targets[0].weights.values()]).toEqual(Array(4).fill(expect.closeTo(0.25, 1)));
    expect(trades.slice(0, 4).map(({ date, symbol }) => `${date} ${symbol}`)).toEqual([
      "2022-10-02 COIN",
      "2022-10-03 A",
      "2022-10-03 B",
      "2022-10-03 C",
    ]);
  });

  test("and a run that would start on the data's first Saturday waits for them", async () => {
    const { dates, targets } = await run(market, { portfolio: new EqualWeight() });
    expect([dates[0], targets[0].weights.size]).toEqual(["2022-01-03", 4]);
  });
});

test.each([
  [
    "two symbols share a holiday",
    { B: without(weekdays, "2022-10-03"), C: without(weekdays, "2022-10-03") },
    3,
  ],
  [
    "one symbol often has holidays",
    { B: without(weekdays, "2022-01-10", "2022-05-03", "2022-08-11", "2022-10-03") },
    2,
  ],
  ["a fund is priced on Fridays", { B: weekdays.filter((day) => weekday(day) === 4) }, 2],
  ["a fund is priced once a month", { B: everyDay.filter((day) => formatDay(day).endsWith("-15")) }, 2],
  ["one symbol is halted", { B: without(weekdays, "2022-10-03") }, 1],
  [
    "two symbols have been halted for weeks",
    { B: weekdays.toSpliced(170, 40), C: weekdays.toSpliced(170, 40) },
    1,
  ],
])("when %s", async (_, others, count) => {
  const { targets } = await run(
    marketWith({ A: weekdays, ...others }),
    { portfolio: new EqualWeight() },
    "2022-10-03",
  );
  expect([...targets[0].weights.values()]).toEqual(Array(count).fill(1 / count));
});

test("a purchase waits for the sale on a shut market that pays for it", async () => {
  const market = marketWith({ A: weekdays, COIN: everyDay }, flat);
  const { trades } = await run(market, { portfolio: scripted({ A: 0.9 }, { COIN: 1 }) }, "2022-09-26");
  expect(trades.map(({ date, symbol, quantity }) => [date, symbol, Math.round(quantity)])).toEqual([
    ["2022-09-27", "A", 9000],
    ["2022-10-02", "COIN", 1000],
    ["2022-10-03", "A", -9000],
    ["2022-10-03", "COIN", 9000],
  ]);
});
